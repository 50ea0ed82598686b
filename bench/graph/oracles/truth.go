// Imports by `go list`, and uses and calls by go/types. Run with a module's folder as the argument.
package main

import (
	"bytes"
	"encoding/json"
	"go/ast"
	"go/importer"
	"go/parser"
	"go/token"
	"go/types"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
)

type listed struct {
	Dir, ImportPath                              string
	GoFiles, CgoFiles, TestGoFiles, XTestGoFiles []string
	Imports, TestImports, XTestImports           []string
}

var (
	root     = os.Args[1]
	fileSet  = token.NewFileSet()
	packages = map[string]*listed{}
	checked  = map[string]*types.Package{}
	standard = importer.ForCompiler(fileSet, "gc", nil)
	truth    = map[string][]any{}
)

type importing func(string) (*types.Package, error)

func (load importing) Import(path string) (*types.Package, error) { return load(path) }

// Other modules are left out, which spares compiling them. What passes through their types goes unjudged.
func load(path string) (*types.Package, error) {
	own := packages[path]
	if own == nil && strings.Contains(strings.Split(path, "/")[0], ".") {
		return nil, os.ErrNotExist
	}
	if own == nil {
		return standard.Import(path)
	}
	if checked[path] == nil {
		checked[path], _, _ = check(own, path, slices.Concat(own.GoFiles, own.CgoFiles))
	}
	return checked[path], nil
}

func check(own *listed, path string, names []string) (*types.Package, []*ast.File, *types.Info) {
	var files []*ast.File
	for _, name := range names {
		file, err := parser.ParseFile(fileSet, filepath.Join(own.Dir, name), nil, 0)
		if err != nil {
			log.Fatal(err)
		}
		files = append(files, file)
	}
	info := &types.Info{Uses: map[*ast.Ident]types.Object{}}
	config := types.Config{Importer: importing(load), FakeImportC: true, Error: func(error) {}}
	result, _ := config.Check(path, fileSet, files, info)
	return result, files, info
}

func relative(path string) string {
	return strings.TrimPrefix(strings.TrimPrefix(path, root), "/")
}

func symbolOf(object types.Object) string {
	if function, ok := object.(*types.Func); ok && function.Signature().Recv() != nil {
		receiver := types.TypeString(function.Signature().Recv().Type(), func(*types.Package) string { return "" })
		return strings.Split(strings.TrimPrefix(receiver, "*"), "[")[0] + "." + object.Name()
	}
	if object.Pkg() != nil && object.Parent() == object.Pkg().Scope() {
		return object.Name()
	}
	return ""
}

func calleeName(callee ast.Expr) *ast.Ident {
	switch callee := callee.(type) {
	case *ast.Ident:
		return callee
	case *ast.SelectorExpr:
		return callee.Sel
	case *ast.IndexExpr:
		return calleeName(callee.X)
	case *ast.IndexListExpr:
		return calleeName(callee.X)
	}
	return nil
}

func record(_ *types.Package, files []*ast.File, info *types.Info) {
	fileOf := func(at token.Pos) string { return relative(fileSet.Position(at).Filename) }
	for name, object := range info.Uses {
		truth["uses"] = append(truth["uses"], []string{fileOf(name.Pos()), fileOf(object.Pos())})
	}
	for _, file := range files {
		truth["files"] = append(truth["files"], fileOf(file.Pos()))
		ast.Inspect(file, func(node ast.Node) bool {
			if call, ok := node.(*ast.CallExpr); ok && calleeName(call.Fun) != nil {
				name := calleeName(call.Fun)
				site := map[string]any{"from": fileOf(name.Pos()), "line": fileSet.Position(name.Pos()).Line, "written": name.Name, "unsure": true}
				if object := info.Uses[name]; object != nil {
					site["to"], site["symbol"], site["unsure"] = fileOf(object.Pos()), symbolOf(object), false
				}
				truth["calls"] = append(truth["calls"], site)
			}
			return true
		})
	}
}

func main() {
	command := exec.Command("go", "list", "-e", "-json", "./...")
	command.Dir, command.Stderr = root, os.Stderr
	output, err := command.Output()
	for decoder := json.NewDecoder(bytes.NewReader(output)); err == nil && decoder.More(); {
		own := &listed{}
		err = decoder.Decode(own)
		packages[own.ImportPath] = own
	}
	if err != nil {
		log.Fatal(err)
	}
	for path, own := range packages {
		for _, imported := range slices.Concat(own.Imports, own.TestImports, own.XTestImports) {
			if other := packages[imported]; other != nil {
				truth["imports"] = append(truth["imports"], []string{relative(own.Dir), relative(other.Dir)})
			}
		}
		record(check(own, path, slices.Concat(own.GoFiles, own.CgoFiles, own.TestGoFiles)))
		record(check(own, path+"_test", own.XTestGoFiles))
	}
	if err := json.NewEncoder(os.Stdout).Encode(truth); err != nil {
		log.Fatal(err)
	}
}
