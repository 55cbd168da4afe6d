package main

import (
	"encoding/json"
	"strconv"

	"github.com/bwmarrin/discordgo"
)

// A form's field stands in a Label, which discordgo v0.29 can neither write nor read.
const labelComponent discordgo.ComponentType = 18

// A textField is a text input in its Label.
type textField struct {
	id, label, placeholder string
	most                   int
}

func (textField) Type() discordgo.ComponentType { return labelComponent }

func (f textField) MarshalJSON() ([]byte, error) {
	input := map[string]any{
		"type": discordgo.TextInputComponent, "custom_id": f.id, "style": discordgo.TextInputParagraph,
		"placeholder": f.placeholder, "required": true, "max_length": f.most,
	}
	return json.Marshal(map[string]any{"type": labelComponent, "label": f.label, "component": input})
}

// A filledForm is the data of a form that has been sent back.
type filledForm struct {
	CustomID   string `json:"custom_id"`
	Components []struct {
		Component struct{ Value string }
	}
}

func (filledForm) Type() discordgo.InteractionType { return discordgo.InteractionModalSubmit }

// readInteraction reads any interaction. The Data of a form is a filledForm.
func readInteraction(data []byte) (*discordgo.Interaction, error) {
	var keys map[string]json.RawMessage
	if err := json.Unmarshal(data, &keys); err != nil {
		return nil, err
	}
	i := new(discordgo.Interaction)
	defer allowForThread(i, keys["channel"])
	if string(keys["type"]) != strconv.Itoa(int(discordgo.InteractionModalSubmit)) {
		return i, json.Unmarshal(data, i)
	}
	var form filledForm
	if err := json.Unmarshal(keys["data"], &form); err != nil {
		return nil, err
	}
	keys["data"] = json.RawMessage("{}")
	data, _ = json.Marshal(keys) // it is all JSON already
	err := json.Unmarshal(data, i)
	i.Data = form
	return i, err
}

// allowForThread makes the permission to send messages that for threads, if the channel is one. discordgo
// v0.29 does not read an interaction's channel.
func allowForThread(i *discordgo.Interaction, data json.RawMessage) {
	var channel discordgo.Channel
	if json.Unmarshal(data, &channel) != nil || !channel.IsThread() {
		return
	}
	i.AppPermissions &^= discordgo.PermissionSendMessages
	if i.AppPermissions&discordgo.PermissionSendMessagesInThreads != 0 {
		i.AppPermissions |= discordgo.PermissionSendMessages
	}
}
