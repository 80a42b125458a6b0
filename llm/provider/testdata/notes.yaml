openapi: 3.0.3
info: {title: Notes, version: "1"}
paths:
  /notes: {get: {summary: List notes, parameters: [{name: tag, in: query, schema: {type: string}}]}}
  /archive: {get: {summary: List archived notes}}
  /count: {get: {summary: Count notes by state}}
