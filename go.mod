module example.com/riposte

// The JSON formats rely on the omitzero tag, which older releases ignore.
go 1.24.0

require (
	github.com/stretchr/testify v1.12.1
	go.yaml.in/yaml/v3 v3.0.6
	golang.org/x/term v0.40.0
	pgregory.net/rapid v1.3.0
)

require golang.org/x/sys v0.41.0 // indirect
