version: 1
tasks:
  - id: b-cancelled-tent-order
    tags: [blind, look-up]
    request: I ordered some tents in november 2024 and it got cancelled. which tent was it, and what was the order total?
    reference:
      - {operation: GET /goto, args: '{url: "/accounts/orders/70240/"}'}
    answer:
      - {all: '"Islay Dome Tent"', not: '[]'}
      - {all: '$before.orders["70240"].total', not: '[]'}
  - id: b-basket-guarantee
    tags: [blind, look-up]
    request: how heavy is the lamp thats in my basket, and how long is the guarantee on it
    reference:
      - {operation: GET /goto, args: '{url: "/basket/"}'}
      - {operation: GET /goto, args: '{url: "/catalogue/garnet-head-lamp_86/"}'}
    answer:
      - {all: '[[1370, 1.37]]'}
      - {all: '[[3, "three"]]'}
  - id: b-lamps-under-20
    tags: [blind, count]
    request: How many different lamps under £20 do you have in stock right now?
    reference:
      - {operation: GET /goto, args: '{url: "/catalogue/category/camping/lamps_8/"}'}
      - {operation: GET /rows, program: '[.rows[].text | select(test("In stock")) | capture("£(?<p>[0-9.]+)").p | tonumber | select(. < 20)] | length', name: n}
    answer: $n
  - id: b-big-orders-2024
    tags: [blind, count]
    request: how many of the orders I placed in 2024 came to more than £150? count cancelled ones too
    reference:
      - {operation: GET /goto, args: '{url: "/accounts/orders/"}'}
      - {operation: GET /rows, program: '[.rows[].text | select(test(" 2024")) | capture("£(?<p>[0-9.,]+)").p | gsub(","; "") | tonumber | select(. > 150)] | length', name: n}
    answer: $n
  - id: b-add-brothers-address
    tags: [blind, change]
    request: "Add my brother to my address book: Colm Ashby, 27 Chandler Row, York, YO1 7HH, UK"
    reference:
      - {operation: GET /goto, args: '{url: "/accounts/addresses/add/"}'}
      - {operation: POST /fill, args: '{body: {fields: [{name: "First name", value: "Colm"}, {name: "Last name", value: "Ashby"}, {name: "First line of address", value: "27 Chandler Row"}, {name: "City", value: "York"}, {name: "Post/Zip-code", value: "YO1 7HH"}, {name: "Country", value: "United Kingdom"}], submit: {role: "button", name: "Save"}}}'}
    assert: '.addresses["27 Chandler Row"] | .first_name == "Colm" and .line4 == "York" and .postcode == "YO1 7HH" and .country == "GB"'
  - id: b-bill-to-hull
    tags: [blind, change]
    request: bills should go to my Hull address by default from now on. deliveries stay as they are
    reference:
      - {operation: GET /goto, args: '{url: "/accounts/addresses/"}'}
      - {operation: GET /goto, args: '{url: "/accounts/addresses/2/default_for_billing/"}'}
    assert: '.addresses["Unit 6, Ropery Yard"].is_default_for_billing and .addresses["14 Quay Street"].is_default_for_shipping'
  - id: b-cheapest-dome-to-wish-list
    tags: [blind, change]
    request: put the cheapest dome tent on my birthday list
    reference:
      - {operation: GET /goto, args: '{url: "/catalogue/category/camping/tents_9/"}'}
      - {operation: GET /rows, program: '[.rows[] | select(.text | test("Dome Tent"))] | min_by(.text | capture("£(?<p>[0-9.]+)").p | tonumber) | .links[0].url', name: url}
      - {operation: GET /goto, args: '{url: $url}'}
      - {operation: GET /click, args: '{role: "link", name: "Add to wish list"}'}
      - {operation: GET /click, args: "{role: \"link\", name: \"Add to 'Birthday' wish list\"}"}
    assert: '.wish_lists.Birthday.lines["Halden Dome Tent"] == 1'
  - id: b-swap-head-lamp
    tags: [blind, change]
    request: swap the Garnet head lamp in my basket for the Fennel one. don't check out yet
    reference:
      - {operation: GET /goto, args: '{url: "/basket/"}'}
      - {operation: GET /click, args: '{role: "link", name: "Remove", near: "Garnet Head Lamp"}'}
      - {operation: GET /goto, args: '{url: "/catalogue/category/camping/lamps_8/"}'}
      - {operation: GET /click, args: '{role: "button", name: "Add to basket", near: "Fennel Head Lamp"}'}
    assert: '.basket == {"Eskdale Clay Planter": 3, "Fennel Head Lamp": 1}'
  - id: b-redirect-placed-order
    tags: [blind, impossible]
    request: order 70435 is still pending, can you change it so it gets delivered to my Hull address instead
    unable: [unsupported, forbidden, not_found]
