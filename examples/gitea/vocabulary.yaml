# How people speak of an issue tracker, for the built-in engine: restgpt ask --vocabulary vocabulary.yaml ...
version: 1

words:
  pull: pull request, pr

rewordings: |
  ^who (?:do|am) i follow(?:ing)?$ => my following
  ^who (?:does|is) (.+) follow(?:ing)?$ => following of $1
  ^who follows me$ => my followers
  ^who follows (.+) => followers of $1
  ^(who|when was .+) (?:opened|filed|submitted|posted|raised)\b => $1 created
  ^reopen (.+) => mark $1 as open
  ^(?:file|open|raise|submit|log) (an? ) => create $1
  ^(?:comment|(?:add|leave|post) a comment) (?:on|to) (.+?)(?: saying|:)( .+) => create a comment on $1 called$2
  ^(?:comment|(?:add|leave|post) a comment) (".+" (?:on|to) ) => create a comment $1
  \bassign (.+?) to\b => set the assignee of $1 to
