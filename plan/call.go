package plan

// A Call is one use of an operation, as the selector drafts it.
//
// Args, Each and Program are jq. Each earlier fact is a variable in them, under its name, so
// values pass from a reply to a request without anyone retyping them.
type Call struct {
	// API names the API. It may be empty when there is only one.
	API string `json:"api,omitempty"`
	// Operation is a method and a path, such as "GET /pets/{id}".
	Operation string `json:"operation"`
	// Goal says what is wanted from the call.
	Goal string `json:"goal,omitempty"`
	// Args builds one object that holds the parameters by name, and the body under "body":
	//
	//	{id: $pet.id, body: {name: "Rex"}}
	//
	// A name that is used in several places takes a prefix: "path.id", "query.id".
	Args string `json:"args,omitempty"`
	// Each, if set, gives a list. The call is made once for each element, which Args and
	// Program see as $item, and the fact is the list of the results.
	Each string `json:"each,omitempty"`
	// AllPages reads every page. Program sees the first page with all the items in its list.
	AllPages bool `json:"all_pages,omitempty"`
	// FirstPage says that only the top of a list is wanted, so one page of several is not partial.
	FirstPage bool `json:"first_page,omitempty"`
	// When, if set, is a condition on the facts. If it is false, the call is skipped and its fact is null.
	When string `json:"when,omitempty"`
	// Until, if set, is a condition on the reply to a read, which is sent again until that holds.
	Until string `json:"until,omitempty"`
	// Again says that a write is meant to be made even if the run has already made the very same one.
	Again bool `json:"again,omitempty"`
	// Judge, in a call with no Operation, is a question that a model answers for each $item of Each, seeing nothing else.
	// Args then builds the JSON Schema of one answer, and Program sees that answer.
	Judge string `json:"judge,omitempty"`
	// Save builds the name of a file to keep the reply in, and sees what Program sees. It needs [State.CanSave].
	Save string `json:"save,omitempty"`
	// Program reads the fact out of the reply. The reply's headers are $headers, with names in lower case.
	Program string `json:"program,omitempty"`
	// Name is the name of the fact: letters, digits and underscores.
	Name string `json:"name,omitempty"`
}
