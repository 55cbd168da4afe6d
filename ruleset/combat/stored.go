package combat

import (
	"example.com/riposte/internal/fight"
	"example.com/riposte/internal/strict"
)

// What formats 2 and 3 stored is turned into today's form here, as it is read.
func init() {
	strict.Upgrade[Rules](func(o *strict.Object) {
		var off bool
		if o.Take("no_scars", &off) && off {
			o.Set("scars", false)
		}
	})
	strict.Upgrade[Order](fight.UpgradeTargets)
}
