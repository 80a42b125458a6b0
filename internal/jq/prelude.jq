def best(f; $text):
  if . == null then null
  elif type != "array" then error("best needs an array as its input, not \(type)")
  else _best(map([f?]); $text) end;

# gojq's own copies the object for each row.
def INDEX(rows; key): [rows | {(key | tostring): .}] | add // {};
def INDEX(key): INDEX(.[]; key);

def sort_by(f): _sort_by(map([f]) | _sort_keys);
def group_by(f): _group_by(map([f]) | _sort_keys);

def fromdate: fromdate("UTC");
def fromdateiso8601: fromdate;

# What useDecimals puts in the place of the operators.
def _plus(l; r): r as $r | l as $l | $l + $r | _redo_plus($l; $r);
def _minus(l; r): r as $r | l as $l | $l - $r | _redo_minus($l; $r);
def _times(l; r): r as $r | l as $l | $l * $r | _redo_times($l; $r);
def _over(l; r): r as $r | l as $l | $l / $r | _redo_over($l; $r);
def _update_plus(l; r): r as $r | l |= _plus(.; $r);
def _update_minus(l; r): r as $r | l |= _minus(.; $r);
def _update_times(l; r): r as $r | l |= _times(.; $r);
def _update_over(l; r): r as $r | l |= _over(.; $r);

def _float_add: add;
def add: . as $items | _float_add | if type == "number" then _redo_sum([$items[]]) end;
def add(f): [f] | add;
