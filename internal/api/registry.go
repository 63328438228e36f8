package api

import (
	"encoding"
	"encoding/json"
	"reflect"
	"regexp"
	"strings"

	"github.com/danielgtaylor/huma/v2"

	"github.com/crawlgauge/crawlgauge/internal/projects"
)

const schemaPrefix = "#/components/schemas/"

// registry names the objects of the OpenAPI document. huma's own would refuse two packages' types of one
// name, deny that a pointer to an object can be null, and forbid answers to gain fields.
type registry struct {
	schemas map[string]*huma.Schema
	types   map[string]reflect.Type
}

func newRegistry() *registry {
	return &registry{schemas: map[string]*huma.Schema{}, types: map[string]reflect.Type{}}
}

func (r *registry) Schema(t reflect.Type, allowRef bool, _ string) *huma.Schema {
	if t == reflect.TypeFor[projects.Texts]() {
		t = reflect.TypeFor[settingValues]()
	}
	if t.Kind() == reflect.Pointer && isObject(t.Elem()) {
		return &huma.Schema{AnyOf: []*huma.Schema{r.Schema(t.Elem(), allowRef, ""), {Type: huma.TypeNull}}}
	}
	if !isObject(t) || t.Name() == "" {
		schema := huma.SchemaFromType(r, t)
		schema.Nullable = schema.Nullable || t.Kind() == reflect.Map
		return schema
	}
	name := schemaName(t)
	if known, taken := r.types[name]; !taken {
		r.types[name] = t
		r.schemas[name] = huma.SchemaFromType(r, t)
		if !strings.HasSuffix(name, "Input") {
			r.schemas[name].AdditionalProperties = nil
		}
	} else if known != t {
		panic("two types have the schema name " + name)
	}
	if allowRef {
		return &huma.Schema{Ref: schemaPrefix + name}
	}
	return r.schemas[name]
}

func isObject(t reflect.Type) bool {
	return t.Kind() == reflect.Struct && !t.Implements(reflect.TypeFor[encoding.TextMarshaler]()) || t == reflect.TypeFor[settingsInput]()
}

var qualifiedName = regexp.MustCompile(`(?:[\w.-]+/)*(\w+)\.(\w+)`)

// schemaName is the type's name after that of its package, unless that says nothing.
func schemaName(t reflect.Type) string {
	capital := func(word string) string { return strings.ToUpper(word[:1]) + word[1:] }
	name := qualifiedName.ReplaceAllStringFunc(t.PkgPath()+"."+t.Name(), func(qualified string) string {
		parts := qualifiedName.FindStringSubmatch(qualified)
		switch parts[1] {
		case "api", "ask", "projects", "v2":
			return capital(parts[2])
		case "query":
			return "Search" + capital(parts[2])
		default:
			return capital(parts[1]) + capital(parts[2])
		}
	})
	return strings.NewReplacer("[", "Of", "]", "", "*", "", ",", "And").Replace(name)
}

func (r *registry) SchemaFromRef(ref string) *huma.Schema {
	return r.schemas[strings.TrimPrefix(ref, schemaPrefix)]
}

func (r *registry) TypeFromRef(ref string) reflect.Type {
	return r.types[strings.TrimPrefix(ref, schemaPrefix)]
}

func (r *registry) Map() map[string]*huma.Schema { return r.schemas }

// RegisterTypeAlias is asked for by huma.Registry, and not called.
func (*registry) RegisterTypeAlias(_, _ reflect.Type) {}

func (r *registry) MarshalJSON() ([]byte, error) { return json.Marshal(r.schemas) }
