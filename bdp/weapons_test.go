package bdp_test

import (
	"example.com/riposte/bdp"
	"example.com/riposte/internal/testkit"
)

func lookUp(name string) bdp.Weapon { return testkit.Must(bdp.Lookup(name)) }

var (
	greatbow         = lookUp("Greatbow")
	rapier           = lookUp("Rapier")
	warPick          = lookUp("War Pick")
	boarHuntingSpear = lookUp("Boar-Hunting Spear")
	sagesStaff       = lookUp("Sage's Staff")
	flail            = lookUp("Flail")
	shortsword       = lookUp("Shortsword")
	scimitar         = lookUp("Scimitar")
	executionersAxe  = lookUp("Executioner's Axe")
	halberd          = lookUp("Halberd")
	greataxe         = lookUp("Greataxe")
)
