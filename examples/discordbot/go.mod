module example.com/riposte/examples/discordbot

go 1.24.0

require (
	example.com/riposte v0.0.0
	github.com/bwmarrin/discordgo v0.29.0
	github.com/gorilla/websocket v1.5.3
	github.com/stretchr/testify v1.12.1
)

require (
	go.yaml.in/yaml/v3 v3.0.6 // indirect
	golang.org/x/crypto v0.0.0-20210421170649-83a5a9bb288b // indirect
	golang.org/x/sys v0.41.0 // indirect
)

replace example.com/riposte => ../..
