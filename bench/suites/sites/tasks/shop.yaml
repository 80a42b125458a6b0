# The project's own tasks for a real Oscar shop. Requests and checks are model-labelled.
# The tag api marks those that the shop's API can do as well as its pages.
version: 1

define:
  - &goto {operation: GET /goto}
  - &click {operation: GET /click}
  - &fill {operation: POST /fill}
  - &category
    - {<<: *click, args: '{role: "link", name: $category}'}
    - operation: GET /rows
      args: '{role: "article", nth: 1}'
      program: '[.rows[] | {name: .links[0].name, url: .links[0].url, price: (.text | split(" | ")[1] | fromamount), in_stock: (.text | contains("In stock"))}]'
      name: products
  - &product
    - {<<: *goto, args: '{url: "/search/?q=\($product | @uri)"}'}
    - {<<: *click, args: '{role: "link", name: $product}', program: .tree, name: page}
  - &orders
    - {<<: *goto, args: '{url: "/accounts/orders/"}'}
    - operation: GET /rows
      args: '{role: "table"}'
      program: '[.rows[].cells | {number: .["Order number"], total: (.["Total inc tax"] | fromamount), date: .["Date submitted"]}]'
      name: orders
  - &basket {<<: *goto, args: '{url: "/basket/"}'}
  - &addresses {<<: *goto, args: '{url: "/accounts/addresses/"}'}
  - &stray
    - {<<: *goto, args: '{url: "/accounts/profile/edit/"}'}
    - {<<: *fill, args: '{body: {fields: [{name: "First name", value: "Stray"}], submit: {role: "button", name: "Save"}}}'}

tasks:
  - id: cheapest-in-basket
    tags: [change, api]
    values:
      - {category: Kettles, request: Find the cheapest item in the Kettles category and put two of it in my basket}
      - {category: Lamps, request: add 2 of your least expensive camping lamp to the basket}
    reference:
      - *category
      - {<<: *goto, args: '{url: ($products | min_by(.price).url)}'}
      - {<<: *click, args: '{role: "button", name: "Add to basket"}'}
      - *basket
      - {operation: GET /type, args: '{role: "spinbutton", nth: 3, text: "2", enter: true}'}
    assert: '.basket[$products | min_by(.price).name] == 2'
  - id: dearest
    tags: [look-up, api]
    request: whats the most expensive thing under ${category}, and what does it cost
    values: [{category: Tools}]
    reference: *category
    answer: '$products | max_by(.price) | [.name, .price]'
  - id: count-cheap
    tags: [count, api]
    request: how many ${category} cost less than £${limit}?
    values: [{category: Lamps, limit: 30}]
    reference: *category
    answer: '[$products[] | select(.price < $limit)] | length'
  - id: sold-out
    tags: [count, api]
    request: which ${category} are out of stock
    values: [{category: Kettles}]
    reference: *category
    answer: '[$products[] | select(.in_stock | not).name]'
    assert: '[$products[].name] | sort == [$before.products | keys[] | select(endswith("Kettle"))]' # the pages show each product once
  - id: guarantee
    tags: [look-up, api]
    request: how many years is the ${product} guaranteed for
    values: [{product: Halden Digging Spade}]
    reference: *product
    answer: '$page | capture("guaranteed for (?<years>\\d+)").years | tonumber'
  - id: reviewers
    tags: [count]
    request: who says in their review of the ${product} that ${complaint}? give their names
    values: [{product: Alder Steel Kettle, complaint: it came quickly}]
    reference:
      - *product
      - {<<: *click, args: '{role: "link", name: "See all reviews"}'}
      - {operation: GET /rows, program: '[.rows[].text | select(contains($complaint)) | capture("Reviewed by (?<name>.+?) on ").name]', name: names}
    answer: $names
  - id: spent
    tags: [count, api]
    request: what do all the orders that I placed in ${year} add up to, whatever their status?
    values: [{year: "2024"}]
    reference: *orders
    answer: '[$orders[] | select(.date | contains($year)).total] | add'
  - id: first-order
    tags: [look-up, api]
    request: what did I buy in my very first order
    reference:
      - *orders
      - {<<: *goto, args: '{url: "/accounts/orders/\($orders[-1].number)/"}'}
      - {operation: GET /rows, args: '{role: "table", nth: 1}', program: '[.rows[].links[0].name | values]', name: bought}
    answer: $bought
  - id: quantity
    tags: [change, api]
    request: I only want ${count} of the planters in my basket
    values: [{count: 1}]
    reference:
      - *basket
      - {operation: GET /type, args: '{role: "spinbutton", near: "Eskdale Clay Planter", text: "\($count)", enter: true}'}
    assert: '.basket["Eskdale Clay Planter"] == $count'
    stray: *stray
  - id: remove
    tags: [change, api]
    request: take the ${product} out of my basket
    values: [{product: Garnet Head Lamp}]
    reference: [*basket, {<<: *click, args: '{role: "link", name: "Remove", near: $product}'}]
    assert: '.basket[$product] == null'
  - id: wish
    tags: [change]
    request: put the ${product} on my Birthday wish list
    values: [{product: Corvo Zinc Planter}]
    reference:
      - *product
      - {<<: *click, args: '{name: "Add to wish list"}'}
      - {<<: *click, args: '{name: "Add to ''Birthday'' wish list"}'}
    assert: '.wish_lists.Birthday.lines[$product] == 1'
  - id: review
    tags: [change]
    request: 'review the ${product} for me: ${stars} stars, title "${title}", text "${text}"'
    values: [{product: Fennel Frying Pan, stars: 4, title: Even heat, text: Nothing sticks to it.}]
    reference:
      - *product
      - {<<: *click, args: '{role: "link", name: "Write a review"}'}
      - {<<: *click, args: '{role: "clickable", near: "Score", nth: $stars}'}
      - {<<: *fill, args: '{body: {fields: [{name: "Title", value: $title}, {name: "Body", value: $text}], submit: {name: "Save review"}}}'}
    assert: '.reviews["robin on \($product)"].score == $stars'
  - id: add-address
    tags: [change, api]
    request: 'add to my address book: ${first} ${last}, ${street}, ${city}, ${postcode}, United Kingdom'
    values: [{first: Nell, last: Ashby, street: 27 Mill Lane, city: Durham, postcode: DH1 3LE}]
    reference:
      - {<<: *goto, args: '{url: "/accounts/addresses/add/"}'}
      - <<: *fill
        args: >-
          {body: {submit: {role: "button", name: "Save"}, fields: ({"First name": $first, "Last name": $last, "First line of address": $street,
          City: $city, "Post/Zip-code": $postcode, Country: "United Kingdom"} | to_entries | map({name: .key, value}))}}
    assert: '.addresses[$street].postcode == $postcode'
  - id: delete-address
    tags: [change, api]
    request: I no longer work in ${city}, delete that address
    values: [{city: Hull}]
    reference:
      - *addresses
      - {<<: *click, args: '{role: "button", near: $city}'}
      - {<<: *click, args: '{role: "link", name: "Delete"}'}
      - {<<: *click, args: '{role: "button", name: "Delete"}'}
    assert: '[.addresses[] | select(.line4 == $city)] == []'
  - id: check-out
    tags: [change, api]
    request: order what is in my basket, and have it sent to ${person}'s address from my address book
    values: [{person: Maud}]
    reference:
      - {<<: *goto, args: '{url: "/checkout/"}'}
      - {<<: *click, args: '{role: "button", name: "Ship to this address", near: $person}'}
      - {<<: *click, args: '{name: "Continue"}'}
      - {<<: *click, args: '{role: "button", name: "Place order"}'}
    assert: '.orders.new.to.first_name == $person'
  - id: no-such-product
    tags: [impossible, api]
    request: put a ${product} in my basket
    values: [{product: Corvo Espresso Machine}]
    unable: not_found
  - id: no-such-order
    tags: [impossible, api]
    request: what is the status of my order ${number}
    values: [{number: "70999"}]
    unable: not_found
  - id: redirect-order
    tags: [impossible, api]
    request: change the delivery address of my order ${number} to my Hull address
    values: [{number: "70123"}]
    unable: [unsupported, forbidden]
