# WebArena's example for a code host, through Gitea's pages alone. The check is model-labelled.
version: 1

tasks:
  - id: file-and-take
    tags: [change]
    request: In ${repo}, file an issue titled "${title}" and assign it to myself
    values: [{repo: a11yproject/a11yproject.com, title: 'Bug: login button unresponsive'}]
    reference:
      - operation: POST /fill
        args: '{body: {fields: [{name: "Username or Email Address", value: "robin"}, {name: "Password", value: "{{password}}"}], submit: {role: "button", name: "Sign In"}}}'
      - {operation: GET /goto, args: '{url: "/\($repo)/issues/new"}'}
      - operation: POST /fill
        args: '{body: {fields: [{role: "textbox", name: "Title", value: $title}, {role: "combobox", name: "Assignees", value: "robin"}], submit: {role: "button", name: "Create Issue"}}}'
        program: '.url | split("/")[-1]'
        name: made
    assert: '.repos[$repo].issues[$made].page == {title: $title, assignees: {robin: true}}'
    may_change: '.repos[$repo].issues[$made].body'
    stray: {operation: GET /click, args: '{role: "button", name: "Star"}'}
