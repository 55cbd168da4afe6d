module example.com/riposte

// The JSON formats rely on the omitzero tag, which older releases ignore.
go 1.24
