package migrations

import (
	"crypto/sha256"
	"fmt"
	"testing"
)

// released holds the SHA-256 of each migration that databases have already run.
// Add a file here when it is released.
var released = map[string]string{
	"001_accounts.sql":              "77679e5296dde2d6753079981e11cf0b609f9542ebd478595cc21cbda1f6cf97",
	"002_games.sql":                 "c94bc1238eefdf8a7a6282ed27243b4923414227573c88600e031a50db22b936",
	"003_statistics.sql":            "d1b4a3a4e9e72ccf3dc2ed2d1907e5fc7cf27fcd6021c799d5e66b4b68f6e51c",
	"004_chat.sql":                  "d5b59ca4af626808d9b0d5ce8be116008edb251bfd94e686aa573ecc867975eb",
	"005_chores.sql":                "c50f34ed854544fa9baf99244075f43d5a3f460bd944acf5f47fbdc3638cc733",
	"006_timeline.sql":              "28050f3401ff05652ae145a8b06d8fd816a4e4c641ac79116003569f2aecd8b4",
	"007_social.sql":                "65dccf0f46d198d6b858892e9dee1bbd656ad288da0a3db6fe684c3c640021e3",
	"008_presence.sql":              "2f21cf6e27bdaee2b97005755aa604e167247689e22418280b362612342a8162",
	"009_invitations.sql":           "181bf25b35e154ca109cdbf00461c596bd95d745854892f81488bacbc07f0c28",
	"010_absence.sql":               "6847e60e068396e12851625983e313f632377f9103e4ed2be4492296edd30c13",
	"011_dailies.sql":               "158d7266b31455cc9716fe81984d307f6f62fdfa5ec4bb9d32e5a5ef4b1dc6a5",
	"012_journal.sql":               "f2dd6f0b0d716303e947dfdce03dd1948d67ea7e2155500992d927e646737c01",
	"013_moderation.sql":            "41a15bf5f27cc3ab5073ee9ee0f098c757c0d13348ccf5fccf3405438c8c91bd",
	"014_origins.sql":               "07f40f54946ac7d4287cdb8404d0cfdfc3af17b45c4b131a528663e59c9e479e",
	"015_recount.sql":               "2632e109e1f440cde8712725708c70c308be7caee18a309912a55bac368bd445",
	"016_accounts.sql":              "6bb9a1eb7f2a9735c489ef3638aa8a0c71c3de19c224e43ed58fd6573b349070",
	"017_social_cleanup.sql":        "b121db5ae5565ae8a31e021047938ce930449b85cd4d21310a2a5f30d4592949",
	"018_failover_state.sql":        "4bf942846ff278ef03929fa59b63ab2e97bbf3d775975d17964dfa8ffa7797bc",
	"019_lobbies.sql":               "df7344bf892f3b331855eba1f9f900505232fd70b9a8ea69e3dbd300c6ae262f",
	"021_fastest_wins.sql":          "0fde02589e2ba67c9768fd6744d6ae7c7851cd7d0b5ab67d2da4c56e5e1caf00",
	"022_attempts_and_lists.sql":    "aeaea18517d279b841a493a69e69328d47d1bffd0f9a4f1d5c4194e9b67d1225",
	"023_places.sql":                "12cba2a9b8c2a1342e65ffda91b64a471cb581c82603ad94780bff5622441564",
	"024_evidence.sql":              "9b38a31a5a3a811f617899a643b55375913f46c09935855a8a073b19391658a0",
	"025_upgrade_outage.sql":        "42ad7d8a851d0c84034763c210440892df4bab9005476311b7eeef401a061e0a",
	"026_move_log.sql":              "373178eb179edb0f9eb33f952b20b39403e148c256ae2010bd173e4d0c307352",
	"027_missing_kinds.sql":         "9269940128d41edbd30bc3c5f795d0e5627a298b9d9e8056b6fb57280a1a7835",
	"028_quick_queues.sql":          "121a4c932849a062a7fdf079295da19cacae3c106f4a98f852c1c4b3ec1a1fab",
	"029_averages_and_progress.sql": "68748627894538c3aa6cc4cc4c5b1e590e1906b493cc20f3554caee08ad2defd",
	"030_rating_refunds.sql":        "e59edff2fe97d75c0d083d723671f0da692b6fcc6fdb13f6ca030ebeb0526e27",
	"031_identities.sql":            "04f92a12056847614546d8387293d5c00111acb907ed441f607a7a140dbef818",
	"032_merges.sql":                "4c30e21f7ec908a14bb60a95452dd2a0157256d4787eeecd68c0384444b39b9d",
	"033_events.sql":                "1f21f07090a1776fe7276ae480e5b4e55444f63cb62e85e5a5a99b3269c29900",
	"034_ghosts.sql":                "77659de8c61d088e1ebc808c4169e9f75b47d074e7597ba26a8b5616dee440b3",
	"035_play_checks.sql":           "59a123ae9503dd7934f68c5d22e8a2be61f4190ec3ebf66148580f2e3675a9ea",
	"036_challenges.sql":            "a8ce1a02cf0319c12374903e3016c548e78aaba6f30e263f99291ee82515e04a",
	"037_homework.sql":              "cb1e7508d0b9c75788760a6bc3134f27179f70cda4623daff3a9a39117383f58",
	"038_duels.sql":                 "52ea6d233bb33b25adaba8c2429ba6b4f9635b8b8bbbf638bacd990c2a45b6ae",
	"039_groups.sql":                "8c8da93c3586bf3e76f1b7ae6751b2e7cf2edd5313b668e6e7c41a05e55818f0",
	"040_tournaments.sql":           "57f70799b0e8d749f7cff2d66bea69ad72550a043c77b481c0e8e90cb02fdeba",
}

func TestReleasedMigrationsNeverChange(t *testing.T) {
	for name, want := range released {
		text, err := Files.ReadFile(name)
		if err != nil || fmt.Sprintf("%x", sha256.Sum256(text)) != want {
			t.Errorf("%s was changed or removed: restore it, and add a new migration", name)
		}
	}
}
