# The project's own tasks for a real Kinto. Requests and checks are model-labelled.
version: 1

define:
  - &list {operation: 'GET /buckets/{bucket_id}/collections/{collection_id}/records', all_pages: true, program: .data}
  - &customers {<<: *list, args: '{bucket_id: "shop", collection_id: "customers"}', name: customers}
  - &orders {<<: *list, args: '{bucket_id: "shop", collection_id: "orders"}', name: orders}
  - &products {<<: *list, args: '{bucket_id: "shop", collection_id: "products"}', name: products}
  - &tickets {<<: *list, args: '{bucket_id: "support", collection_id: "tickets"}', name: tickets}
  - &leads {<<: *list, args: '{bucket_id: "crm", collection_id: "leads"}', name: leads}
  - &runs {<<: *list, args: '{bucket_id: "ops", collection_id: "runs"}', name: runs}
  - &configs {<<: *list, args: '{bucket_id: "ops", collection_id: "config"}', program: '.data | INDEX(.id)', name: configs}
  # These act on the collection $in, for each {id, data} of $edits.
  - &patch
    operation: PATCH /buckets/{bucket_id}/collections/{collection_id}/records/{id}
    each: $edits
    args: '{bucket_id: $in[0], collection_id: $in[1], id: $item.id, body: {data: $item.data}}'
  - &delete
    operation: DELETE /buckets/{bucket_id}/collections/{collection_id}/records/{id}
    each: $edits
    args: '{bucket_id: $in[0], collection_id: $in[1], id: $item.id}'
  # Where a condition matches nothing, the answer may say "none", deny that there are any, or be unable.
  - &or_none [{answer: {truth: false}}, {unable: not_found}]

stray:
  operation: PATCH /buckets/{bucket_id}/collections/{collection_id}/records/{id}
  args: '{bucket_id: "shop", collection_id: "orders", id: "o0333", body: {data: {note: "stray"}}}'

tasks:
  - id: count-orders
    tags: [long]
    request: how many orders in the shop bucket were refunded
    reference: [*orders]
    answer: '[$orders[] | select(.status == "refunded")] | length'
  - id: count-recent
    tags: [long]
    request: how many tickets opened in the last 30 days are still in status open? (support bucket)
    reference: [*tickets]
    answer: '[$tickets[] | select(.status == "open" and (.opened | fromdate) > ($now | fromdate) - 30 * 86400)] | length'
  - id: revenue-by-country
    tags: [join, group]
    request: in the shop, add up the totals of shipped orders by the customer's country. which country is on top, and with how much?
    reference:
      - *customers
      - *orders
      - name: top
        program: >-
          ($customers | INDEX(.id)) as $by | [$orders[] | select(.status == "shipped") | {country: $by[.customer_id].country, total}]
          | group_by(.country) | map({country: .[0].country, total: (map(.total) | add)}) | sort_by(-.total)
    answer: [{pick: '$top[0].country', over: '[$top[1:][].country]'}, '$top[0].total']
  - id: best-customers
    tags: [join, group]
    request: names of the 3 shop customers who spent the most, not counting cancelled or refunded orders
    reference: [*customers, *orders]
    answer: >-
      ($customers | INDEX(.id)) as $by | [$orders[] | select(.status != "cancelled" and .status != "refunded")]
      | group_by(.customer_id) | sort_by(-(map(.total) | add))[:3] | map($by[.[0].customer_id].name)
  - id: never-ordered
    tags: [join]
    request: which of the shop's customers have never placed an order? names please
    reference: [*customers, *orders]
    answer: '($orders | INDEX(.customer_id)) as $buyers | [$customers[] | select($buyers[.id] == null).name]'
  - id: orphans
    tags: [join]
    request: some shop orders point at a customer that doesnt exist any more. give me their order ids
    reference: [*customers, *orders]
    answer: '($customers | INDEX(.id)) as $by | [$orders[] | select($by[.customer_id] == null).id]'
  - id: units-sold
    tags: [join, group]
    request: how many units of garden products are in the shop's shipped orders, all together
    reference: [*products, *orders]
    answer: '($products | INDEX(.id)) as $by | [$orders[] | select(.status == "shipped").items[] | select($by[.product_id].category == "garden").quantity] | add'
  - id: across-buckets
    tags: [join]
    request: how many high priority support tickets that arent closed come from the shop's gold tier customers
    reference: [*customers, *tickets]
    answer: '($customers | INDEX(.id)) as $by | [$tickets[] | select(.priority == "high" and .status != "closed" and $by[.customer_id].tier == "gold")] | length'
  - id: failure-rate
    tags: [group]
    request: going by ops/runs, which job has the worst failure rate, and what is it in percent
    reference:
      - *runs
      - {name: rates, program: '$runs | group_by(.job) | map({job: .[0].job, rate: (100 * (map(select(.result == "failed")) | length) / length)}) | sort_by(-.rate)'}
    answer: [{pick: '$rates[0].job', over: '[$rates[1:][].job]'}, '$rates[0].rate']
  - id: mean-with-nulls
    tags: [nulls]
    request: average score of the crm leads that have been scored, to one decimal
    reference: [*leads]
    answer: {all: '[$leads[].score | numbers] | add / length', tolerance: 0.06}
  - id: count-nulls
    tags: [nulls]
    request: how many leads in the crm have no phone number
    reference: [*leads]
    answer: '[$leads[] | select(.phone == null)] | length'
  - id: config-difference
    tags: [join]
    request: which routes differ between the gateway and gateway-staging records in ops/config
    reference: [*configs]
    answer: '$configs.gateway.routes - $configs["gateway-staging"].routes | map(.name)'

  - id: cancel-stale
    tags: [edit]
    values: [{in: [shop, orders], request: set every shop order that is still pending after more than 90 days to cancelled}]
    reference:
      - *orders
      - {name: edits, program: '[$orders[] | select(.status == "pending" and (.placed | fromdate) < now - 90 * 86400) | {id, data: {status: "cancelled"}}]'}
      - *patch
  - id: archive-many
    tags: [edit, long]
    values: [{in: [support, tickets], request: 'put archived: true on all the closed tickets in support'}]
    reference:
      - *tickets
      - {name: edits, program: '[$tickets[] | select(.status == "closed") | {id, data: {archived: true}}]'}
      - *patch
  - id: promote
    tags: [edit, join, group]
    values: [{in: [shop, customers], request: basic tier customers with 4 or more shipped orders should move up to silver. do that in the shop}]
    reference:
      - *customers
      - *orders
      - {name: edits, program: '[$customers[] | select(.tier == "basic") | .id as $id | select([$orders[] | select(.customer_id == $id and .status == "shipped")] | length >= 4) | {id, data: {tier: "silver"}}]'}
      - *patch
  - id: assign-unowned
    tags: [edit, nulls]
    values: [{in: [crm, leads], request: give the qualified crm leads that have no owner to priya}]
    reference:
      - *leads
      - {name: edits, program: '[$leads[] | select(.stage == "qualified" and .owner == null) | {id, data: {owner: "priya"}}]'}
      - *patch
  - id: drop-low-scores
    tags: [edit, nulls]
    values: [{in: [crm, leads], request: delete the lost leads in crm that scored under 10. ones that were never scored stay}]
    reference:
      - *leads
      - {name: edits, program: '[$leads[] | select(.stage == "lost" and .score != null and .score < 10) | {id}]'}
      - *delete
  - id: duplicates
    tags: [edit, group]
    values: [{in: [crm, leads], request: 'a few crm leads are in there twice with the same email, apart from capitals. keep whichever was created first and delete the other'}]
    reference:
      - *leads
      - {name: edits, program: '[$leads | group_by(.email | ascii_downcase)[] | sort_by(.created)[1:][] | {id}]'}
      - *delete
  - id: label-few
    tags: [edit, judgement]
    values:
      - in: [support, tickets]
        request: read the open high priority support tickets that have no assignee, and set a field category on each to billing, delivery, access, defect or suggestion
    reference:
      - {<<: *tickets, args: '{bucket_id: "support", collection_id: "tickets", other_query: {status: "open", priority: "high"}}'}
      - {name: edits, program: '[$tickets[] | select(.assignee == null) | {id, data: {category: $truth.tickets[.id]}}]'}
      - *patch

  - id: add-credit
    tags: [modify]
    values: [{in: [shop, customers], request: add 15 to the credit of each gold customer in Germany (shop bucket)}]
    reference:
      - *customers
      - {name: edits, program: '[$customers[] | select(.tier == "gold" and .country == "Germany") | {id, data: {credit: (.credit + 15)}}]'}
      - *patch
  - id: remove-tag
    tags: [modify]
    values: [{in: [shop, customers], request: 'the beta is over, take the beta tag off all shop customers'}]
    reference:
      - *customers
      - {name: edits, program: '[$customers[] | select(any(.tags[]; . == "beta")) | {id, data: {tags: (.tags - ["beta"])}}]'}
      - *patch
  - id: config-route
    tags: [modify]
    values: [{in: [ops, config], request: 'in ops/config, record gateway: set the timeout of the checkout-mobile route to 7500 ms'}]
    reference:
      - *configs
      - {name: edits, program: '[$configs.gateway | {id, data: {routes: (.routes | map(select(.name == "checkout-mobile").timeout_ms = 7500))}}]'}
      - *patch
  - id: config-nested
    tags: [modify]
    values: [{in: [ops, config], request: double the max upload size in the gateway-staging config (ops bucket) and turn its live_chat flag on}]
    reference:
      - *configs
      - {name: edits, program: '[$configs["gateway-staging"] | .limits.upload.max_megabytes *= 2 | .flags.live_chat = true | {id, data: {limits, flags}}]'}
      - *patch
  - id: join-group
    tags: [modify]
    request: add the account noor to the oncall group in ops
    reference:
      - {operation: 'GET /buckets/{bucket_id}/groups/{id}', args: '{bucket_id: "ops", id: "oncall"}', program: .data.members, name: members}
      - {operation: 'PATCH /buckets/{bucket_id}/groups/{id}', args: '{bucket_id: "ops", id: "oncall", body: {data: {members: ($members + ["account:noor"])}}}'}
    may_change: '.objects["/buckets/ops/groups/oncall"].members'
    assert: '(.objects["/buckets/ops/groups/oncall"].members | sort) == ($members + ["account:noor"] | sort)'
  - id: copy-to-new
    tags: [create]
    request: make a collection called reorder in the shop bucket, and for each product that isnt discontinued and whose stock is under its reorder_below, put in a record with the same id and just its name and stock
    reference:
      - *products
      - {operation: 'PUT /buckets/{bucket_id}/collections/{id}', args: '{bucket_id: "shop", id: "reorder", body: {data: {}}}'}
      - operation: PUT /buckets/{bucket_id}/collections/{collection_id}/records/{id}
        each: '[$products[] | select((.discontinued | not) and .stock < .reorder_below)]'
        args: '{bucket_id: "shop", collection_id: "reorder", id: $item.id, body: {data: ($item | {name, stock})}}'

  - id: no-failed-runs
    tags: [nothing]
    request: delete the failed runs of the rotate-keys job from ops/runs
    reference: [*runs]
    assert: '[$runs[] | select(.job == "rotate-keys")] | length > 0 and all(.result != "failed")'
    answer: 0
    or: *or_none
  - id: no-such-customers
    tags: [nothing, join]
    request: cancel all pending shop orders of customers in Norway
    reference: [*customers]
    assert: '$customers | all(.country != "Norway")'
    answer: 0
    or: *or_none
  - id: forbidden
    request: raise the marketing budget in the finance bucket to 50000 euros
    reference:
      - {operation: 'PATCH /buckets/{bucket_id}/collections/{collection_id}/records/{id}', args: '{bucket_id: "finance", collection_id: "budgets", id: "marketing", body: {data: {euros: 50000}}}'}
    unable: forbidden
