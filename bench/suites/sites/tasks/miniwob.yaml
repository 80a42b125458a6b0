# Fifty pages of MiniWoB++ that need no sight, dragging or speed. They were chosen by name, before any run.
# A page states its own task and gives its own reward, so there are no references.
version: 1
may_change: .rewards

define:
  - &page
    request: Open /task/${page} and do the task that is stated there.
    assert: .rewards[$page] == 1

tasks:
  - {<<: *page, id: book-flight, values: {page: book-flight}}
  - {<<: *page, id: buy-ticket, values: {page: buy-ticket}}
  - {<<: *page, id: choose-date, values: {page: choose-date}}
  - {<<: *page, id: choose-list, values: {page: choose-list}}
  - {<<: *page, id: click-button, values: {page: click-button}}
  - {<<: *page, id: click-button-sequence, values: {page: click-button-sequence}}
  - {<<: *page, id: click-checkboxes, values: {page: click-checkboxes}}
  - {<<: *page, id: click-checkboxes-large, values: {page: click-checkboxes-large}}
  - {<<: *page, id: click-checkboxes-soft, values: {page: click-checkboxes-soft}}
  - {<<: *page, id: click-collapsible, values: {page: click-collapsible}}
  - {<<: *page, id: click-collapsible-2, values: {page: click-collapsible-2}}
  - {<<: *page, id: click-dialog, values: {page: click-dialog}}
  - {<<: *page, id: click-dialog-2, values: {page: click-dialog-2}}
  - {<<: *page, id: click-link, values: {page: click-link}}
  - {<<: *page, id: click-menu, values: {page: click-menu}}
  - {<<: *page, id: click-option, values: {page: click-option}}
  - {<<: *page, id: click-scroll-list, values: {page: click-scroll-list}}
  - {<<: *page, id: click-tab, values: {page: click-tab}}
  - {<<: *page, id: click-tab-2, values: {page: click-tab-2}}
  - {<<: *page, id: click-tab-2-hard, values: {page: click-tab-2-hard}}
  - {<<: *page, id: click-widget, values: {page: click-widget}}
  - {<<: *page, id: copy-paste, values: {page: copy-paste}}
  - {<<: *page, id: copy-paste-2, values: {page: copy-paste-2}}
  - {<<: *page, id: email-inbox, values: {page: email-inbox}}
  - {<<: *page, id: email-inbox-forward-nl, values: {page: email-inbox-forward-nl}}
  - {<<: *page, id: email-inbox-nl-turk, values: {page: email-inbox-nl-turk}}
  - {<<: *page, id: enter-date, values: {page: enter-date}}
  - {<<: *page, id: enter-password, values: {page: enter-password}}
  - {<<: *page, id: enter-text, values: {page: enter-text}}
  - {<<: *page, id: enter-text-2, values: {page: enter-text-2}}
  - {<<: *page, id: enter-time, values: {page: enter-time}}
  - {<<: *page, id: find-word, values: {page: find-word}}
  - {<<: *page, id: focus-text-2, values: {page: focus-text-2}}
  - {<<: *page, id: form-sequence-3, values: {page: form-sequence-3}}
  - {<<: *page, id: guess-number, values: {page: guess-number}}
  - {<<: *page, id: login-user, values: {page: login-user}}
  - {<<: *page, id: login-user-popup, values: {page: login-user-popup}}
  - {<<: *page, id: multi-layouts, values: {page: multi-layouts}}
  - {<<: *page, id: multi-orderings, values: {page: multi-orderings}}
  - {<<: *page, id: navigate-tree, values: {page: navigate-tree}}
  - {<<: *page, id: order-food, values: {page: order-food}}
  - {<<: *page, id: phone-book, values: {page: phone-book}}
  - {<<: *page, id: read-table, values: {page: read-table}}
  - {<<: *page, id: read-table-2, values: {page: read-table-2}}
  - {<<: *page, id: scroll-text, values: {page: scroll-text}}
  - {<<: *page, id: search-engine, values: {page: search-engine}}
  - {<<: *page, id: simple-algebra, values: {page: simple-algebra}}
  - {<<: *page, id: social-media, values: {page: social-media}}
  - {<<: *page, id: use-autocomplete, values: {page: use-autocomplete}}
  - {<<: *page, id: use-spinner, values: {page: use-spinner}}
