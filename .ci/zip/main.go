// Zip writes the module zip of a checkout's HEAD to standard output, as a proxy would.
//
//	zip CHECKOUT VERSION
package main

import (
	"log"
	"os"

	"golang.org/x/mod/module"
	"golang.org/x/mod/zip"
)

func main() {
	if len(os.Args) != 3 {
		log.Fatal("usage: zip CHECKOUT VERSION")
	}
	version := module.Version{Path: "example.com/riposte", Version: os.Args[2]}
	if err := zip.CreateFromVCS(os.Stdout, version, os.Args[1], "HEAD", ""); err != nil {
		log.Fatal(err)
	}
}
