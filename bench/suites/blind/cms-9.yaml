version: 1
tasks:
  - id: b-shanty-room
    tags: [blind, look-up]
    request: which room is the sea shanty night in and how many seats have we got for it
    reference:
      - {operation: GET /goto, args: '{url: "/admin/pages/67/edit/"}'}
    answer:
      - {all: '$before.pages["/events/sea-shanty-night/"] | [.room, .seats]'}
  - id: b-author-job
    tags: [blind, look-up]
    request: Who is the author of "Inside the swing bridge", and what's their job title?
    reference:
      - {operation: GET /goto, args: '{url: "/admin/pages/3/?q=Inside+the+swing+bridge"}'}
      - {operation: GET /click, args: '{role: "link", name: "Inside the swing bridge"}'}
      - {operation: GET /goto, args: '{url: "/admin/snippets/cms/author/"}'}
    answer:
      - {all: '$before.pages["/news/inside-the-swing-bridge/"].author as $a | [$a, $before.authors[$a].job_title]'}
  - id: b-low-exhibit-ratings
    tags: [blind, count]
    request: in the feedback form, how many responses about Exhibits gave a rating of 2 or lower?
    reference:
      - {operation: GET /goto, args: '{url: "/admin/forms/submissions/77/"}'}
      - {operation: GET /rows, program: '[.rows[].text | select(test("Exhibits\\W+[12]\\W*$"))] | length', name: n}
    answer: $n
  - id: b-live-lifeboat-lighthouse
    tags: [blind, count]
    request: how many of our live news articles have lifeboat or lighthouse in the title? leave out drafts
    reference:
      - {operation: GET /goto, args: '{url: "/admin/pages/3/"}'}
      - {operation: GET /rows}
    answer: '[$before.pages | to_entries[] | select(.key | startswith("/news/")).value | select(.live and (.title | test("lifeboat|lighthouse")))] | length'
  - id: b-fossil-walk-seats
    tags: [blind, change]
    request: We can only take 60 people on the fossil walk now. Update the seats and publish it.
    reference:
      - {operation: GET /goto, args: '{url: "/admin/pages/69/edit/"}'}
      - {operation: GET /type, args: '{role: "spinbutton", text: "60"}'}
      - {operation: GET /click, args: '{role: "button", name: "More actions"}'}
      - {operation: GET /click, args: '{role: "button", name: "Publish"}'}
    assert: '.pages["/events/fossil-walk/"] | .seats == 60 and .live'
  - id: b-repoint-jobs-redirect
    tags: [blind, change]
    request: the /jobs redirect is out of date, it should go to https://harbor.example/work-with-us now
    reference:
      - {operation: GET /goto, args: '{url: "/admin/redirects/"}'}
      - {operation: GET /click, args: '{role: "link", name: "/jobs"}'}
      - {operation: POST /fill, args: '{body: {fields: [{name: "Redirect to any URL", value: "https://harbor.example/work-with-us"}], submit: {role: "button", name: "Save"}}}'}
    assert: '.redirects["/jobs"].redirect_link == "https://harbor.example/work-with-us"'
  - id: b-volunteer-promoted
    tags: [blind, change]
    request: our volunteer has been taken on as staff! change his job title in the authors list to Education Officer
    reference:
      - {operation: GET /goto, args: '{url: "/admin/snippets/cms/author/"}'}
      - {operation: GET /click, args: '{role: "link", name: "Malik Haddad"}'}
      - {operation: GET /type, args: '{role: "textbox", name: "Job title", text: "Education Officer"}'}
      - {operation: GET /click, args: '{role: "button", name: "Save"}'}
    assert: '.authors["Malik Haddad"].job_title == "Education Officer"'
  - id: b-take-down-lantern-parade
    tags: [blind, change]
    request: lantern parade is postponed, take it off the live site but dont delete it
    reference:
      - {operation: GET /goto, args: '{url: "/admin/pages/71/unpublish/"}'}
      - {operation: GET /click, args: '{role: "button", name: "Yes, unpublish it"}'}
    assert: '.pages["/events/lantern-parade/"].live == false'
  - id: b-publish-missing-article
    tags: [blind, impossible]
    request: Can you publish Kenji's draft "Mapping the dry dock"? He says it's ready to go.
    unable: [not_found]
