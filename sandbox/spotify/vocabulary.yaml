# How people speak of music, for the built-in engine. docs/builtin.md describes the format.
version: 1

words:
  next: play next, play the next
  play: listen, listened, listening
  previous: skip back
  produce: sing, sang, sung, singing, perform, performed
  repeat: loop
  track: tune

spellings: song

rewordings: |
  \bwhat (?:kind|sort|type) of (\w+) is\b => genre of the $1
  ^what(?:'?s| (\w+ )?is) (?:up |coming up |playing )?next(?: (?:in|on) (?:the|my) queue)?$ => first ${1}in my queue
  ^(wh.+ (?:did|does) .+) drop$ => $1 come out
  ^who (?:do|am) i follow(?:ing)?$ => my following
  ^put on\b => play
  \b((?:add|put|save|remove|delete) .*\b(?:track|song|album)s?\b.* (?:to|from|in) my) (?:saved|liked) (?:track|song|album)s\b => $1 library
  \b(add|put|save|remove|delete) (?:the )?(.+?) (to|from|in) my (?:saved|liked) (track|song|album)s\b => $1 the $4 $2 $3 my library
  \b(an? (?:new )?playlist) for (?:the|a|my) \w+\b => $1
