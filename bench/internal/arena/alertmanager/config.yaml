# The receivers have only names, so nothing is ever sent.
route:
  receiver: ops-inbox
  group_by: [alertname]
  routes:
    - {receiver: discard, matchers: ['env="staging"']}
    - {receiver: storage-pager, matchers: ['team="storage"']}
    - {receiver: payments-pager, matchers: ['team="payments"']}
    - {receiver: web-chat, matchers: ['team="web"']}
receivers: [{name: ops-inbox}, {name: discard}, {name: storage-pager}, {name: payments-pager}, {name: web-chat}]
inhibit_rules:
  - {source_matchers: ['alertname="NodeDown"'], target_matchers: ['severity="warning"'], equal: [instance]}
