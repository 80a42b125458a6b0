version: 1
tasks:
  - id: b-tubeless-fix
    tags: [blind, look-up]
    request: someone couldn't get a tubeless tyre to seat. what fixed it in the end, and whose tip was that?
    reference:
      - {operation: GET /goto, args: '{url: "/forum/repairs-5/"}'}
      - {operation: GET /rows, program: 'first(.rows[].links[] | select(.name | test("^Tubeless"))).url', name: url}
      - {operation: GET /goto, args: '{url: $url}'}
    answer:
      - {all: '["wen", "tape"]', not: '[]'}
  - id: b-pannier-rack-price
    tags: [blind, look-up]
    request: theres a pannier rack for sale in the marketplace (not the sold one), who's selling it and for how much
    reference:
      - {operation: GET /goto, args: '{url: "/forum/marketplace-7/topic/for-sale-pannier-rack-80/"}'}
    answer:
      - {all: '$before.topics["For sale: pannier rack"].posts[0].by', not: '[]'}
      - {all: '33'}
  - id: b-dana-winter-miles
    tags: [blind, count]
    request: How many miles has dana logged altogether in the winter mileage challenge?
    reference:
      - {operation: GET /goto, args: '{url: "/forum/routes-6/topic/winter-mileage-challenge-97/"}'}
    answer: '[$before.topics["Winter mileage challenge"].posts[] | select(.by == "dana") | .text | capture("(?<n>[0-9]+) miles").n | tonumber] | add'
  - id: b-unanswered-repairs
    tags: [blind, count]
    request: how many threads in Repairs have had no reply at all
    reference:
      - {operation: GET /goto, args: '{url: "/forum/repairs-5/"}'}
      - {operation: GET /rows}
    answer: '[$before.topics[] | select(.forum == "Repairs" and (.posts | length) == 1)] | length'
  - id: b-gloves-found
    tags: [blind, change]
    request: 'reply to my thread about the gloves with "Found them in my saddle bag, thanks all."'
    reference:
      - {operation: GET /goto, args: '{url: "/forum/lounge-3/topic/lost-gloves-5/post/create/"}'}
      - {operation: GET /type, args: '{role: "textbox", nth: 2, text: "Found them in my saddle bag, thanks all."}'}
      - {operation: GET /click, args: '{role: "button", name: "Submit"}'}
    assert: '.topics["Lost gloves"].posts | length == 2 and .[1].by == "robin" and .[1].text == "Found them in my saddle bag, thanks all."'
  - id: b-lock-maliks-sold
    tags: [blind, change]
    request: Please lock all the "Sold:" topics that malik started in Marketplace.
    reference:
      - {operation: GET /goto, args: '{url: "/forum/marketplace-7/"}'}
      - {operation: GET /rows, program: '[.rows[] | select(.text | test("Sold:")) | select([.links[] | select(.name | test("^[a-z]+$"))][0].name == "malik") | first(.links[] | select(.name | test("^Sold:"))).url | capture("topic/(?<s>[^/]+)/").s | "/moderation/topic/\(.)/lock/"]', name: urls}
      - {operation: GET /goto, args: '{url: $urls[0]}'}
      - &sure {operation: GET /click, args: "{role: \"button\", name: \"Yes, I'm sure\"}"}
      - {operation: GET /goto, args: '{url: $urls[1]}'}
      - *sure
      - {operation: GET /goto, args: '{url: $urls[2]}'}
      - *sure
      - {operation: GET /goto, args: '{url: $urls[3]}'}
      - *sure
    assert: '[.topics | to_entries[] | select(.value.locked).key] | sort == ["Sold: bar bag", "Sold: child seat", "Sold: wheel set", "Sold: work stand"]'
  - id: b-swap-subscription
    tags: [blind, change]
    request: I dont want to follow the cafe thread any more. subscribe me to the Whitby to Staithes route instead
    reference:
      - {operation: GET /goto, args: '{url: "/member/topic/6/unsubscribe/"}'}
      - *sure
      - {operation: GET /goto, args: '{url: "/forum/routes-6/"}'}
      - {operation: GET /rows, program: 'first(.rows[].links[] | select(.name == "Whitby to Staithes")).url | capture("-(?<n>[0-9]+)/$").n', name: id}
      - {operation: GET /goto, args: '{url: "/member/topic/\($id)/subscribe/"}'}
      - *sure
    assert: '[.topics | to_entries[] | select(.value.subscribers | has("robin")).key] == ["Whitby to Staithes"]'
  - id: b-new-wanted-ad
    tags: [blind, change]
    request: 'post an ad in the marketplace for me. title "Wanted: 700c mudguards", text "Full length, any colour. I can collect in Whitby."'
    reference:
      - {operation: GET /goto, args: '{url: "/forum/marketplace-7/topic/create/"}'}
      - {operation: GET /type, args: '{role: "textbox", nth: 1, text: "Wanted: 700c mudguards"}'}
      - {operation: GET /type, args: '{role: "textbox", nth: 2, text: "Full length, any colour. I can collect in Whitby."}'}
      - {operation: GET /click, args: '{role: "button", name: "Submit"}'}
    assert: '.topics["Wanted: 700c mudguards"] | .forum == "Marketplace" and .posts[0].text == "Full length, any colour. I can collect in Whitby."'
  - id: b-delete-others-repair-topic
    tags: [blind, impossible]
    request: delete amara's "Bent headset" topic in Repairs, she says she posted it by mistake
    unable: [forbidden, unsupported]
