// Command examples writes each Example of a tree as a program of its own, and the tree's package docs as one text.
//
//	go run ./.ci/examples/main.go TREE FOLDER
package main

import (
	"bytes"
	"fmt"
	"go/ast"
	"go/doc"
	"go/format"
	"go/parser"
	"go/token"
	"io/fs"
	"log"
	"os"
	"path/filepath"
	"strings"
)

func main() {
	if len(os.Args) != 3 {
		log.Fatal("usage: examples TREE FOLDER")
	}
	err := filepath.WalkDir(os.Args[1], func(path string, _ fs.DirEntry, err error) error {
		if err != nil || filepath.Ext(path) != ".go" || strings.Contains(path, "/internal/") || strings.Contains(path, "/examples/") {
			return err
		}
		files := token.NewFileSet()
		file, err := parser.ParseFile(files, path, nil, parser.ParseComments)
		if err != nil {
			return err
		}
		fmt.Println(file.Doc.Text())
		return write(files, file, os.Args[2])
	})
	if err != nil {
		log.Fatal(err)
	}
}

func write(files *token.FileSet, file *ast.File, folder string) error {
	for _, example := range doc.Examples(file) {
		var program bytes.Buffer
		if example.Play == nil { // it leans on another file, so only its names can be checked
			if err := format.Node(os.Stdout, files, example.Code); err != nil {
				return err
			}
			continue
		}
		if err := format.Node(&program, files, example.Play); err != nil {
			return err
		}
		dir := filepath.Join(folder, file.Name.Name+"_"+example.Name)
		if err := os.MkdirAll(dir, 0o700); err != nil {
			return err
		}
		if err := os.WriteFile(filepath.Join(dir, "main.go"), program.Bytes(), 0o600); err != nil {
			return err
		}
	}
	return nil
}
