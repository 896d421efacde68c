package scenarios

import (
	"reflect"
	"slices"
	"strings"
	"sync"
)

// shape is the fields of a document type, in order.
type shape []field

var shapes sync.Map // reflect.Type to shape

func shapeOf[T any]() shape {
	typ := reflect.TypeFor[T]()
	if known, ok := shapes.Load(typ); ok {
		return known.(shape)
	}
	var s shape
	for member := range typ.Fields() {
		if key, _, _ := strings.Cut(member.Tag.Get("yaml"), ","); key != "" && key != "-" {
			s = append(s, newField(key, member))
		}
	}
	shapes.Store(typ, s)
	return s
}

func (s shape) keys() []string {
	keys := make([]string, len(s))
	for i := range s {
		keys[i] = s[i].key
	}
	return keys
}

// field returns the field with a key, or nil.
func (s shape) field(key string) *field {
	if i := slices.IndexFunc(s, func(f field) bool { return f.key == key }); i >= 0 {
		return &s[i]
	}
	return nil
}

// complete reports a required field that a row lacks.
func (s shape) complete(row reflect.Value) error {
	for i := range s {
		if f := &s[i]; f.required && row.Field(f.index).IsZero() {
			return f.missing()
		}
	}
	return nil
}

// checkRow holds a row that was made in Go, or read from JSON, to the rules of a written one.
func checkRow[T any](row *T) error {
	s, value := shapeOf[T](), reflect.ValueOf(row).Elem()
	for i := range s {
		if member := value.Field(s[i].index); !member.IsZero() {
			if err := s[i].check(reflect.Indirect(member)); err != nil {
				return err
			}
		}
	}
	return s.complete(value)
}
