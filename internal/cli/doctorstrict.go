package cli

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/url"
	"strings"

	"github.com/getkin/kin-openapi/openapi2"
	"github.com/getkin/kin-openapi/openapi2conv"
	"github.com/getkin/kin-openapi/openapi3"

	"github.com/restgpt-go/restgpt"
	"github.com/restgpt-go/restgpt/internal/clip"
)

const maxFaultsShown = 50

var errSplit = errors.New("it refers to other files")

// checkStrictly lists where a document breaks the standard. That is advice for its author, so it never fails the doctor.
func (d *doctor) checkStrictly(ctx context.Context, api restgpt.API) {
	f := finding{Check: "standard", API: api.Name, Status: warning, Fix: "This is advice for the document's author. To mend it for yourself, use --overlay."}
	switch err := validate(ctx, api.Spec.JSON()); {
	case err == nil:
		f.Status, f.Detail, f.Fix = passed, "kin-openapi finds no fault in the document", ""
	case errors.Is(err, errSplit):
		f.Detail, f.Fix = "not checked, since "+errSplit.Error(), "Bundle the document into one file."
	default:
		f.Faults = faults(err)
		shown := f.Faults[:min(len(f.Faults), maxFaultsShown)]
		f.Detail = "kin-openapi finds " + clip.Count(len(f.Faults), "fault") + ":\n- " + strings.Join(shown, "\n- ")
		if len(shown) < len(f.Faults) {
			f.Detail += "\n--json lists the rest."
		}
	}
	d.report(f)
}

func validate(ctx context.Context, document []byte) (err error) {
	defer func() {
		if failure := recover(); failure != nil { // the converter trusts its input
			err = fmt.Errorf("the document is too malformed to check: %v", failure)
		}
	}()
	loader := openapi3.NewLoader()
	// Only our own loader knows where a reference may lead.
	loader.ReadFromURIFunc = func(*openapi3.Loader, *url.URL) ([]byte, error) { return nil, errSplit }
	var version struct{ Swagger any }
	var doc *openapi3.T
	if json.Unmarshal(document, &version) == nil && version.Swagger != nil {
		var swagger openapi2.T
		if err := json.Unmarshal(document, &swagger); err != nil {
			return err
		}
		doc, err = openapi2conv.ToV3WithLoader(&swagger, loader, nil)
	} else {
		doc, err = loader.LoadFromData(document)
	}
	if err != nil {
		return err
	}
	return doc.Validate(ctx, openapi3.EnableMultiError())
}

// faults gives each error one line. The lines after the first quote a whole schema.
func faults(err error) (lines []string) {
	if many, ok := err.(openapi3.MultiError); ok { //nolint:errorlint // a wrapper's words say where the fault is
		for _, one := range many {
			lines = append(lines, faults(one)...)
		}
		return lines
	}
	line, _, _ := strings.Cut(err.Error(), "\n")
	return []string{clip.Line(line, 400)}
}
