openapi: 3.0.3
info: {title: Exports, description: Work that takes a while. An API for tests., version: "1"}
servers: [{url: "http://exports.test"}]
paths:
  /exports:
    post:
      summary: Start an export
      requestBody:
        content:
          application/json:
            schema: {type: object, properties: {name: {type: string}, content: {type: string}}}
      responses: {"202": {description: Started}}
  /exports/{id}:
    get:
      summary: Get an export
      parameters: [{name: id, in: path, required: true, schema: {type: string}}]
      responses:
        "200":
          description: The export
          content:
            application/json:
              schema: {type: object, properties: {state: {type: string}, url: {type: string}}}
