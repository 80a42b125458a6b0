def best(f; $text):
  if . == null then null
  elif type != "array" then error("best needs an array as its input, not \(type)")
  else _best(map([f?]); $text) end;

# gojq's own copies the object for each row.
def INDEX(rows; key): [rows | {(key | tostring): .}] | add // {};
def INDEX(key): INDEX(.[]; key);
