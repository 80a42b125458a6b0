openapi: 3.0.3
info: {title: Desk, description: Tickets. An API for tests., version: "1"}
servers: [{url: "http://desk.test"}]
paths:
  /tickets:
    get:
      summary: List the tickets
      responses:
        "200": {description: All of them, content: {application/json: {schema: {type: array, items: {$ref: "#/components/schemas/Ticket"}}}}}
  /tickets/{id}:
    parameters: [{name: id, in: path, required: true, schema: {type: integer}}]
    get:
      summary: Get a ticket
      responses:
        "200": {description: The ticket, content: {application/json: {schema: {$ref: "#/components/schemas/Ticket"}}}}
    patch:
      summary: Edit a ticket
      requestBody: {content: {application/json: {schema: {$ref: "#/components/schemas/Ticket"}}}}
      responses:
        "200": {description: The ticket, content: {application/json: {schema: {$ref: "#/components/schemas/Ticket"}}}}
    delete:
      summary: Delete a ticket
      description: Its comments are deleted too.
      responses: {"200": {description: Gone}}
components:
  schemas:
    Ticket:
      type: object
      properties:
        id: {type: integer, readOnly: true}
        title: {type: string}
        state: {type: string}
        notes: {type: string}
