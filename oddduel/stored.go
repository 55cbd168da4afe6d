package oddduel

import (
	"example.com/riposte/internal/fight"
	"example.com/riposte/internal/strict"
)

// What formats 1 to 3 stored is turned into today's form here, as it is read.
func init() {
	strict.Upgrade[Choice](fight.UpgradeTargets)
	strict.Upgrade[Combatant](func(o *strict.Object) {
		var id int
		var f Fighter
		if o.Take("id", &id) && o.Take("fighter", &f) {
			f.ID = id
			o.Set("fighter", f)
		}
	})
}
