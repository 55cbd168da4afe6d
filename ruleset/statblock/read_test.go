package statblock_test

import (
	"encoding/binary"
	"strings"
	"unicode/utf16"
)

// savedWays returns a text as different editors would save it.
func savedWays(text string) map[string]string {
	wide := func(order binary.AppendByteOrder, text string) string {
		var data []byte
		for _, unit := range utf16.Encode([]rune(text)) {
			data = order.AppendUint16(data, unit)
		}
		return string(data)
	}
	windows := strings.ReplaceAll(text, "\n", "\r\n")
	return map[string]string{
		"plain": text, "BOM": "\ufeff" + text, "CRLF": windows, "CR": strings.ReplaceAll(text, "\n", "\r"),
		"no last line end": strings.TrimSuffix(text, "\n"),
		"UTF-16LE":         wide(binary.LittleEndian, "\ufeff"+windows), "UTF-16BE": wide(binary.BigEndian, "\ufeff"+text),
		"UTF-16LE, no BOM": wide(binary.LittleEndian, text), "UTF-16BE, no BOM": wide(binary.BigEndian, text),
	}
}
