openapi: 3.0.3
info:
  title: Web site
  version: "1"
  description: A browser, which can do what a person can do on the site.
servers:
  - url: http://browser.invalid
paths:
  /page:
    get:
      summary: Look at the current page, at first the site's front page
      parameters:
        - {name: from_line, in: query, description: Where to go on in a tree that was cut., schema: {type: integer, minimum: 1}}
        - {name: wait, in: query, description: Seconds to wait first., schema: {type: number, minimum: 0, maximum: 20}}
      responses: &page
        "200":
          description: The page, once it has settled.
          content: {application/json: {schema: {$ref: "#/components/schemas/Page"}}}
  /goto:
    get:
      summary: Open a URL or path of the site
      parameters:
        - {name: url, in: query, required: true, schema: {type: string}}
      responses: *page
  /click:
    get:
      summary: Click a link, button or anything else
      parameters:
        - &element {name: element, in: query, description: "The element's number in the tree. Or give role and name.", schema: {type: integer, minimum: 1}}
        - &role {name: role, in: query, description: "As in the tree, such as link or button.", schema: {type: string}}
        - &name {name: name, in: query, description: "The whole name, as in the tree.", schema: {type: string}}
        - &near {name: near, in: query, description: "Text in the same row or card, to tell namesakes apart.", schema: {type: string}}
        - &nth {name: nth, in: query, description: "Which of the matches, from 1.", schema: {type: integer, minimum: 1}}
        - {name: dismiss, in: query, description: Cancel a dialog that the click opens., schema: {type: boolean}}
        - {name: answer, in: query, description: The text for a dialog that asks for some., schema: {type: string}}
      responses: *page
  /type:
    get:
      summary: Replace the text of a field, and press Enter if asked
      parameters:
        - *element
        - *role
        - *name
        - *near
        - *nth
        - {name: text, in: query, description: Leave it out to empty the field., schema: {type: string}}
        - {name: enter, in: query, schema: {type: boolean}}
      responses: *page
  /select:
    get:
      summary: Choose an option of a drop-down, by its text
      parameters: [*element, *role, *name, *near, *nth, {name: option, in: query, required: true, schema: {type: string}}]
      responses: *page
  /fill:
    post:
      summary: Fill in a whole form, then click submit if it is given
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [fields]
              properties:
                fields:
                  type: array
                  items:
                    type: object
                    required: [value]
                    properties:
                      element: {type: integer}
                      role: {type: string}
                      name: {type: string}
                      near: {type: string}
                      nth: {type: integer}
                      value: {description: "Text, an option's text or a list of them, or true or false for a box."}
                submit:
                  type: object
                  properties:
                    element: {type: integer}
                    role: {type: string}
                    name: {type: string}
                    near: {type: string}
                    nth: {type: integer}
      responses: *page
  /hover:
    get:
      summary: Rest the pointer on an element
      parameters: [*element, *role, *name, *near, *nth]
      responses: *page
  /press:
    get:
      summary: Press a key, such as Enter, Escape or Control+a
      parameters: [{name: key, in: query, required: true, schema: {type: string}}, *element, *role, *name]
      responses: *page
  /scroll:
    get:
      summary: Scroll, to load more. The tree already has what is out of sight
      parameters:
        - {name: direction, in: query, required: true, schema: {type: string, enum: [down, up, bottom, top]}}
        - *element
        - *role
        - *name
      responses: *page
  /back:
    get:
      summary: Go back a page
      responses: *page
  /forward:
    get:
      summary: Go forward again
      responses: *page
  /tabs:
    get:
      summary: Switch to the tab at index, open a new one or close this one
      parameters:
        - {name: do, in: query, required: true, schema: {type: string, enum: [switch, open, close]}}
        - {name: index, in: query, schema: {type: integer, minimum: 0}}
      responses: *page
  /find:
    get:
      summary: List the elements that have a role, or text in their name
      x-restgpt-paging: none
      parameters: [*role, {name: text, in: query, schema: {type: string}}]
      responses:
        "200":
          description: The elements of the current page.
          content:
            application/json:
              schema:
                type: object
                properties:
                  elements:
                    type: array
                    items:
                      type: object
                      properties:
                        element: {type: integer}
                        role: {type: string}
                        name: {type: string}
                        value: {type: string}
                        url: {type: string}
                        states: {type: array, items: {type: string}}
  /rows:
    get:
      summary: Read a table or list as data, over all its pages
      description: Name the table or list, or anything in one of its rows. With no name, it is the largest on the page.
      parameters:
        - *element
        - *role
        - *name
        - *nth
        - {name: next_control, in: query, description: "The name of the link or button that leads on, or none. It is usually found unaided.", schema: {type: string}}
        - {name: stop_after, in: query, description: The most pages to read., schema: {type: integer, minimum: 1, default: 100}}
      responses:
        "200":
          description: The rows. The browser returns to the page on which it began.
          content:
            application/json:
              schema:
                type: object
                properties:
                  rows:
                    type: array
                    items:
                      type: object
                      properties:
                        text: {type: string, description: 'The cells or lines, joined by " | ".'}
                        cells: {type: object, description: "A table's texts, by column heading.", additionalProperties: {type: string}}
                        links:
                          type: array
                          items: {type: object, properties: {name: {type: string}, url: {type: string}}}
                  has_more: {type: boolean}
components:
  schemas:
    Page:
      type: object
      properties:
        url: {type: string}
        title: {type: string}
        tree: {type: string}
        status: {type: integer}
        sent: &lines {type: array, items: {type: string}}
        unsent: *lines
        notes: *lines
        tabs: *lines
        changed: *lines
