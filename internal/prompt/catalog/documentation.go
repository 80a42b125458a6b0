package catalog

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/restgpt-go/restgpt/internal/clip"
	"github.com/restgpt-go/restgpt/internal/prompt/recap"
	"github.com/restgpt-go/restgpt/openapi"
)

const (
	documentationBytes = 7000
	maxDocumented      = 45 // fields of one object
)

// Documentation writes all of an operation's inputs with their descriptions.
// If they do not fit, those that suit the words of about keep the most detail.
func Documentation(op *openapi.Operation, about string) string {
	d := newDescriber(about)
	var text string
	for _, descriptionBytes := range []int{300, 120, 50, 0} {
		var out strings.Builder
		fmt.Fprintf(&out, "%s %s\n", op, plain(op.Summary+" "+op.Description, 500))
		for _, parameter := range op.Parameters() {
			field := asProperty(parameter)
			field.Name += " in " + parameter.In
			d.document(&out, field, 0, descriptionBytes)
		}
		if body := op.Body(); body != nil {
			d.document(&out, openapi.Property{Name: "body as " + body.MediaType, Required: body.Required, Schema: body.Schema}, 0, descriptionBytes)
		}
		if text = strings.TrimSpace(out.String()); len(text) <= documentationBytes {
			break
		}
	}
	return clip.Text(text, documentationBytes)
}

func (d *describer) document(out *strings.Builder, field openapi.Property, depth, descriptionBytes int) {
	schema := cmp.Or(field.Schema, new(openapi.Schema))
	if schema.ReadOnly || out.Len() > documentationBytes {
		return
	}
	wanted := field.Required || d.suits(field.Name) > 0
	if wanted {
		descriptionBytes = max(descriptionBytes, 200)
	}
	fmt.Fprintf(out, "%s- %s: %s", strings.Repeat(" ", depth), field.Name, constraints(schema, field.Required))
	if schema.Description != "" && descriptionBytes > 0 {
		out.WriteString(". " + plain(schema.Description, descriptionBytes))
	}
	out.WriteByte('\n')
	if depth > 3 || depth > 0 && !wanted || field.Schema == nil {
		return
	}
	children := cmp.Or(schema.Items(), schema).Properties()
	for _, child := range keep(children, maxDocumented, func(child openapi.Property) int { return d.suits(child.Name) }) {
		d.document(out, child, depth+1, descriptionBytes)
	}
}

func constraints(schema *openapi.Schema, required bool) string {
	parts := []string{cmp.Or(schema.Type, "any")}
	if items := schema.Items(); items != nil {
		parts[0], schema = "array of "+cmp.Or(items.Type, "any"), items
	}
	add := func(label, value string) {
		if value != "" {
			parts = append(parts, label+value)
		}
	}
	if required {
		add("", "required")
	}
	add("", schema.Format)
	add("one of ", enum(schema, 500))
	add("min ", schema.Minimum.String())
	add("max ", schema.Maximum.String())
	if schema.Default != nil {
		add("default ", recap.Value(schema.Default, 60))
	}
	return strings.Join(parts, ", ")
}
