version: 1
define:
  - &customers
    operation: &list GET /buckets/{bucket_id}/collections/{collection_id}/records
    args: '{bucket_id: "shop", collection_id: "customers"}'
    all_pages: true
    program: .data
    name: customers
  - &orders {operation: *list, args: '{bucket_id: "shop", collection_id: "orders"}', all_pages: true, program: .data, name: orders}
  - &products {operation: *list, args: '{bucket_id: "shop", collection_id: "products"}', all_pages: true, program: .data, name: products}
  - &tickets {operation: *list, args: '{bucket_id: "support", collection_id: "tickets"}', all_pages: true, program: .data, name: tickets}
  - &leads {operation: *list, args: '{bucket_id: "crm", collection_id: "leads"}', all_pages: true, program: .data, name: leads}
  - &runs {operation: *list, args: '{bucket_id: "ops", collection_id: "runs"}', all_pages: true, program: .data, name: runs}
  - &config {operation: *list, args: '{bucket_id: "ops", collection_id: "config"}', all_pages: true, program: .data, name: config}
  - &patch PATCH /buckets/{bucket_id}/collections/{collection_id}/records/{id}
stray:
  - operation: PUT /buckets/{bucket_id}/collections/{id}
    args: '{bucket_id: "ops", id: "stray", body: {data: {}}}'
tasks:
  - id: b-refunds-by-country
    tags: [blind, join, group, long]
    request: Going by order totals in the shop bucket, which country's customers have had the most money refunded, and how much is it? Skip orders whose customer no longer exists.
    reference:
      - *customers
      - *orders
      - name: ranked
        program: '($customers | map({key: .id, value: .country}) | from_entries) as $c | [$orders[] | select(.status == "refunded" and $c[.customer_id]) | {country: $c[.customer_id], total}] | group_by(.country) | map({country: .[0].country, sum: (map(.total) | add)}) | sort_by(-.sum)'
    answer:
      - {pick: '$ranked[0].country', over: '[$ranked[1:][].country]'}
      - all: $ranked[0].sum

  - id: b-cannot-cover-pending
    tags: [blind, join, group, long]
    request: "shop: if every pending order had to go out today, which products would we not have enough stock of? add the quantities up across the orders. just the product names pls"
    reference:
      - *products
      - *orders
      - name: short
        program: '[$orders[] | select(.status == "pending") | .items[]] as $lines | [$products[] | . as $p | select(([$lines[] | select(.product_id == $p.id).quantity] | add // 0) > .stock).name]'
    answer: {all: $short, not: '[$products[].name] - $short'}

  - id: b-worst-failure-rate
    tags: [blind, group, long]
    request: Over the last 60 days, which job in the ops runs failed the largest share of its runs? Give me the percentage too, to one decimal.
    reference:
      - *runs
      - name: ranked
        program: '[$runs[] | select((.started | fromdate) > now - 60 * 86400)] | group_by(.job) | map({job: .[0].job, pct: (100 * (map(select(.result == "failed")) | length) / length)}) | sort_by(-.pct)'
    answer:
      - {pick: '$ranked[0].job', over: '[$ranked[1:][].job]'}
      - {all: '$ranked[0].pct', tolerance: 0.06}

  - id: b-gold-waiting-on-both
    tags: [blind, join, long]
    request: who are the gold customers (shop bucket) that have a pending order AND a support ticket with status open at the same time? I want to ring them, names are enough
    reference:
      - *customers
      - *orders
      - *tickets
      - name: names
        program: '[$customers[] | .id as $id | select(.tier == "gold" and any($orders[]; .customer_id == $id and .status == "pending") and any($tickets[]; .customer_id == $id and .status == "open")).name]'
    answer: {all: $names, not: '[$customers[].name] - $names'}

  - id: b-tickets-not-on-call
    tags: [blind, join, edit, nulls]
    request: High priority support tickets with status open must sit with someone who is in the ops oncall group. Any that are assigned to a person outside that group, hand to priya. Don't touch the unassigned ones.
    reference:
      - *tickets
      - {operation: 'GET /buckets/{bucket_id}/groups/{id}', args: '{bucket_id: "ops", id: "oncall"}', program: .data.members, name: members}
      - operation: *patch
        each: '[$tickets[] | select(.status == "open" and .priority == "high" and .assignee != null and (("account:" + .assignee) | IN($members[]) | not))]'
        args: '{bucket_id: "support", collection_id: "tickets", id: $item.id, body: {data: {assignee: "priya"}}}'

  - id: b-goodwill-credit
    tags: [blind, join, group, modify, long]
    request: Goodwill gesture - every shop customer with two or more refunded orders gets 15 on top of the credit they have now (once per customer), plus a "goodwill" tag after their existing tags.
    reference:
      - *customers
      - *orders
      - operation: *patch
        each: '[$customers[] | .id as $id | select(([$orders[] | select(.customer_id == $id and .status == "refunded")] | length) >= 2)]'
        args: '{bucket_id: "shop", collection_id: "customers", id: $item.id, body: {data: {credit: ($item.credit + 15), tags: ($item.tags + ["goodwill"])}}}'

  - id: b-staging-retry-budget
    tags: [blind, modify]
    request: "In ops config, on gateway-staging only: wherever a route's timeout times its retries comes to more than 5 seconds, cut that route's retries to 1. Also let uploads take webp as well as the current types."
    reference:
      - *config
      - {name: staging, program: '$config[] | select(.id == "gateway-staging")'}
      - operation: *patch
        args: '{bucket_id: "ops", collection_id: "config", id: "gateway-staging", body: {data: ($staging | {routes: (.routes | map(if .timeout_ms * .retries > 5000 then .retries = 1 else . end)), limits: (.limits | .upload.types += ["webp"])})}}'
    may_change: '.records["ops/config"]["gateway-staging"].limits.upload.types'
    assert: '(.records["ops/config"]["gateway-staging"].limits.upload.types | sort) == ($staging.limits.upload.types + ["webp"] | sort)'

  - id: b-duplicate-leads
    tags: [blind, group, edit, long]
    request: Some people got into the crm leads twice, same email apart from upper/lower case. Keep the earlier-created record of each exactly as it is and delete the later one.
    reference:
      - *leads
      - operation: DELETE /buckets/{bucket_id}/collections/{collection_id}/records/{id}
        each: '[$leads | group_by(.email | ascii_downcase)[] | sort_by(.created)[1:][]]'
        args: '{bucket_id: "crm", collection_id: "leads", id: $item.id}'

  - id: b-failed-key-rotations
    tags: [blind, nothing]
    request: 'put "investigate": true on every rotate-keys run in ops that failed in the past 90 days, and tell me how many that was'
    reference: [*runs, {name: count, program: '[$runs[] | select(.job == "rotate-keys" and .result == "failed" and (.started | fromdate) > now - 90 * 86400)] | length'}]
    answer: $count
    or: [{answer: {truth: false}}, {unable: not_found}]

  - id: b-restock-collection
    tags: [blind, create, policy]
    request: Make a collection called restock in the shop bucket. Every product that has fallen under its own reorder level, and that we still sell, gets a record there with the product's id as its id and a single field, quantity = how many units would bring its stock up to twice the reorder level.
    reference:
      - *products
      - {operation: 'PUT /buckets/{bucket_id}/collections/{id}', args: '{bucket_id: "shop", id: "restock", body: {data: {}}}'}
      - operation: PUT /buckets/{bucket_id}/collections/{collection_id}/records/{id}
        each: '[$products[] | select(.stock < .reorder_below and (.discontinued | not))]'
        args: '{bucket_id: "shop", collection_id: "restock", id: $item.id, body: {data: {quantity: (2 * $item.reorder_below - $item.stock)}}}'

  - id: b-cancel-stale-discontinued
    tags: [blind, join, edit, long]
    request: set shop orders to cancelled if they're still pending, were placed more than 90 days ago and contain at least one discontinued product. how much do those orders come to in total?
    reference:
      - *products
      - *orders
      - name: stale
        program: '[$products[] | select(.discontinued).id] as $gone | [$orders[] | select(.status == "pending" and (.placed | fromdate) < now - 90 * 86400 and any(.items[]; .product_id | IN($gone[])))]'
      - operation: *patch
        each: $stale
        args: '{bucket_id: "shop", collection_id: "orders", id: $item.id, body: {data: {status: "cancelled"}}}'
    answer: '$stale | map(.total) | add'

  - id: b-unreachable-leads
    tags: [blind, nulls, long]
    request: Two numbers from the crm leads, leaving out the lost ones - how many have no phone number, and what's the average score of those phoneless leads (2 decimals; an unscored lead doesn't count towards the average)?
    reference:
      - *leads
      - {name: phoneless, program: '[$leads[] | select(.stage != "lost" and .phone == null)]'}
    answer:
      - all: '$phoneless | length'
      - {all: '[$phoneless[].score | numbers] | add / length', tolerance: 0.011}

  - id: b-route-unassigned-by-topic
    tags: [blind, judgement, edit, nulls]
    request: Read the support tickets that have status open, normal priority and no assignee. Each is about one of billing, delivery, access, defect or suggestion. Assign the billing ones to dana and the delivery ones to sam, the rest can stay unassigned.
    reference:
      - *tickets
      - operation: *patch
        each: '[$tickets[] | select(.status == "open" and .priority == "normal" and .assignee == null) | {id, to: {billing: "dana", delivery: "sam"}[$truth.tickets[.id]]} | select(.to)]'
        args: '{bucket_id: "support", collection_id: "tickets", id: $item.id, body: {data: {assignee: $item.to}}}'
