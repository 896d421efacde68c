package scenarios

import (
	"embed"
	"errors"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"
)

const exampleDir = "examples"

//go:embed examples
var exampleFiles embed.FS

// Example is a built-in scenario. [Load] takes its name.
type Example struct {
	Name, Summary string
}

// Examples lists the built-in scenarios, simplest first.
func Examples() []Example {
	return []Example{
		{"downtown", "A feed that undercounts drivers makes a balanced zone look short"},
		{"airport", "Delayed flights land together; the neighbouring zones have drivers to spare"},
		{"stadium", "A match lets out, and the crowd is known to be coming"},
		{"notes", "The same stadium, but only an operator's note tells of the crowd"},
		{"emergency", "A flood closes the metro, and surge is frozen"},
		{"city", "A whole day in twelve zones, with commuters, rain and a concert"},
	}
}

func exampleNames() []string {
	var names []string
	for _, example := range Examples() {
		names = append(names, example.Name)
	}
	return names
}

func findExample(name string) (Example, error) {
	for _, example := range Examples() {
		if strings.EqualFold(example.Name, name) {
			return example, nil
		}
	}
	return Example{}, unknown("example", name, exampleNames())
}

// WriteExample copies an example's files, to be edited, and returns their paths, the
// scenario's first. target is a directory, or a name for the scenario that ends in .yaml
// or .yml. Tables go beside it under their own names. If any file is there already, it
// writes none.
func WriteExample(name, target string) (paths []string, err error) {
	example, err := findExample(name)
	if err != nil {
		return nil, err
	}
	if !isYAML(target) {
		if err := os.MkdirAll(filepath.Clean(target), 0o777); err != nil {
			return nil, cannotWrite(target, err)
		}
		target = filepath.Join(target, example.Name+".yaml")
	}
	tables, err := fs.Glob(exampleFiles, path.Join(exampleDir, example.Name+".*.csv"))
	if err != nil {
		return nil, err
	}
	for i, file := range append([]string{path.Join(exampleDir, example.Name+".yaml")}, tables...) {
		if i > 0 {
			target = filepath.Join(filepath.Dir(target), path.Base(file))
		}
		if err := copyExampleFile(file, target); err != nil {
			removeAll(paths)
			return nil, err
		}
		paths = append(paths, target)
	}
	return paths, nil
}

func copyExampleFile(file, target string) error {
	content, err := exampleFiles.ReadFile(file)
	if err != nil {
		return err
	}
	switch err := create(target, holding(content)); {
	case errors.Is(err, fs.ErrExist):
		return badTarget(target, "it is there already; move it, or choose another directory")
	case err != nil:
		return cannotWrite(target, err)
	}
	return nil
}
