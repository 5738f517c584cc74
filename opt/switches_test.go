package opt

import "testing"

func TestEachSwitchChangesTheDefault(t *testing.T) {
	for _, s := range Switches() {
		o := Default()
		if err := o.Set(s.Name); err != nil || o == Default() {
			t.Errorf("%s changes nothing (error: %v)", s.Name, err)
		}
	}
}

func TestUnknownSwitch(t *testing.T) {
	o := Default()
	if err := o.Set("disable-gravity"); err == nil || o != Default() {
		t.Errorf("got error %v and %+v", err, o)
	}
}
