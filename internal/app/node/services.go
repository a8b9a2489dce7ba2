package node

import (
	"context"
	"slices"
	"time"

	"github.com/google/uuid"

	"github.com/mastermind/mastermind/graph"
	"github.com/mastermind/mastermind/internal/app/missingkind"
	"github.com/mastermind/mastermind/internal/community/chat"
	"github.com/mastermind/mastermind/internal/community/evidence"
	"github.com/mastermind/mastermind/internal/community/moderation"
	"github.com/mastermind/mastermind/internal/contest/challenge"
	"github.com/mastermind/mastermind/internal/contest/daily"
	"github.com/mastermind/mastermind/internal/contest/duel"
	"github.com/mastermind/mastermind/internal/contest/ghost"
	"github.com/mastermind/mastermind/internal/contest/gradebook"
	"github.com/mastermind/mastermind/internal/contest/invitation"
	"github.com/mastermind/mastermind/internal/contest/lobby"
	"github.com/mastermind/mastermind/internal/contest/tournament"
	"github.com/mastermind/mastermind/internal/engine/match"
	"github.com/mastermind/mastermind/internal/engine/play"
	"github.com/mastermind/mastermind/internal/engine/result"
	"github.com/mastermind/mastermind/internal/games/game"
	"github.com/mastermind/mastermind/internal/games/mastermind/solver"
	"github.com/mastermind/mastermind/internal/people/account"
	"github.com/mastermind/mastermind/internal/people/erase"
	"github.com/mastermind/mastermind/internal/people/group"
	"github.com/mastermind/mastermind/internal/people/identity"
	"github.com/mastermind/mastermind/internal/people/identity/openid"
	"github.com/mastermind/mastermind/internal/people/merge"
	"github.com/mastermind/mastermind/internal/people/presence"
	"github.com/mastermind/mastermind/internal/people/social"
	"github.com/mastermind/mastermind/internal/platform/chore"
	"github.com/mastermind/mastermind/internal/platform/entropy"
	"github.com/mastermind/mastermind/internal/platform/live"
	"github.com/mastermind/mastermind/internal/platform/playerdata"
	"github.com/mastermind/mastermind/internal/platform/postgres"
	"github.com/mastermind/mastermind/internal/platform/uptime"
	"github.com/mastermind/mastermind/internal/ranking/average"
	"github.com/mastermind/mastermind/internal/ranking/calendar"
	"github.com/mastermind/mastermind/internal/ranking/journal"
	"github.com/mastermind/mastermind/internal/ranking/leaderboard"
	"github.com/mastermind/mastermind/internal/ranking/profile"
	"github.com/mastermind/mastermind/internal/ranking/progress"
	"github.com/mastermind/mastermind/internal/ranking/recount"
	"github.com/mastermind/mastermind/internal/ranking/refund"
	"github.com/mastermind/mastermind/internal/ranking/stats"
	"github.com/mastermind/mastermind/internal/site"
	"github.com/mastermind/mastermind/internal/site/event"
	"github.com/mastermind/mastermind/internal/site/webhook"
)

// clockInterval is how often a node measures its offset from the database's clock.
const clockInterval = time.Minute

// Services is every feature, wired together. A command can use them without serving.
type Services struct {
	*graph.Resolver
	// PlayerData is each feature's part in a player's data.
	PlayerData playerdata.Features
	Journal    *journal.Journal
	Recounts   recount.Service
	Webhook    *webhook.Sender
	Gradebook  gradebook.Book
	Evidence   *evidence.Service
	Chores     []chore.Chore

	// background is what a server runs until it stops.
	background []func(context.Context)
	// whileListening is what it runs only for as long as players can reach it.
	whileListening []func(context.Context)
}

// NewServices builds the features on a migrated database, and starts nothing. It is
// the one place that registers each feature's result sinks, player data and chores.
func NewServices(ctx context.Context, c Config) (*Services, error) {
	db, now, logger := c.DB, c.Clock, c.Logger
	syncClock := func(ctx context.Context) error { return db.SyncClock(ctx, now) }
	if err := syncClock(ctx); err != nil {
		return nil, err
	}
	days, err := calendar.Open(ctx, db, now, c.Site.TimeZone)
	if err != nil {
		return nil, err
	}
	hub := live.NewHub(db, c.NATS, logger)
	c.Entropy.Logger = logger
	digits := entropy.New(c.Entropy)
	if c.Games == nil {
		c.Games = Games
	}
	games := c.Added.after(c.Games(digits))
	kinds := game.NewCatalog(games...)
	c.Site = c.Site.WithDefaults(games)
	for _, definition := range games {
		definition.IsTurnedOff, definition.Logger = !slices.Contains(c.Site.Games, definition.Kind), logger
	}
	c.Chat.DB, c.Chat.Clock, c.Chat.Hub, c.Chat.Mode = db, now, hub, c.Site.Chat

	r := &graph.Resolver{DB: db, Clock: now, Kinds: games, Chat: chat.New(c.Chat), Solver: solver.New()}
	r.Leaderboards = leaderboard.New(leaderboard.Config{DB: db, Hub: hub, Kinds: kinds, Calendar: days})
	r.Stats = stats.New(stats.Config{DB: db, Logger: logger, Kinds: kinds, Leaderboards: r.Leaderboards})
	r.Profiles = profile.New(db, kinds)
	brains := newBrains(r.Solver)
	// Presence and the engine each call the other.
	c.Presence.DB, c.Presence.Logger, c.Presence.Changed = db, logger, func() { r.Engine.CheckAbsences() }
	c.Presence.Awaited = func(ctx context.Context, ids []uuid.UUID) (map[uuid.UUID][]uuid.UUID, error) {
		places, err := r.Engine.Seated(ctx, ids)
		if err != nil {
			return nil, err
		}
		return places, r.TournamentService.AddAwaited(ctx, ids, places)
	}
	r.Presence = presence.New(c.Presence)
	r.Engine = play.New(play.Config{
		DB: db, Clock: now, Logger: logger, Metrics: c.Metrics, Hub: hub, Kinds: kinds, Brains: brains, Admission: lobby.Admit,
		Sinks:    []result.Sink{c.FairPlay.Sink(logger), r.Stats, r.Profiles, tournament.Sink{}, challenge.Sink(kinds), duel.Sink{}, journal.Sink{}},
		Presence: &r.Presence.Tracker, Insiders: challenge.Insiders(db),
		// Duels and the engine each call the other.
		AttemptChanged: func(g *match.Game) { r.Duels.AttemptChanged(g) },
	})
	c.Uptime.DB, c.Uptime.Clock = db, now
	for _, added := range c.Added.Games {
		c.Uptime.Kinds = append(c.Uptime.Kinds, string(added.Kind))
	}
	r.Groups = group.New(group.Config{DB: db, Clock: now, Logger: logger, Hub: hub})
	r.Social = social.New(db, r.Presence, r.Engine.KeepApart)
	r.Invitations, r.AccountFeed = invitation.New(db, now, r.Engine.KindNames()), account.NewFeed(db, hub, logger)
	r.Lobby = lobby.New(lobby.Config{DB: db, Clock: now, Engine: r.Engine, Kinds: kinds, Brains: brains})
	r.Ghosts = ghost.New(ghost.Config{DB: db, Clock: now, Engine: r.Engine, Kinds: kinds, Brains: brains})
	r.ChallengePuzzles = challenge.New(challenge.Config{DB: db, Clock: now, Hub: hub, Engine: r.Engine, Kinds: kinds, Groups: r.Groups})
	r.DailyPuzzles = daily.New(daily.Config{DB: db, Clock: now, Calendar: days, Engine: r.Engine, Kinds: kinds, Challenges: r.ChallengePuzzles})
	r.TournamentService = tournament.New(tournament.Config{
		DB: db, Clock: now, Hub: hub, Engine: r.Engine, Kinds: kinds, Challenges: r.ChallengePuzzles, Presence: &r.Presence.Tracker,
	})
	r.Duels = duel.New(duel.Config{DB: db, Clock: now, Hub: hub, Engine: r.Engine, Kinds: kinds, Challenges: r.ChallengePuzzles})
	periods := stats.Periods{Calendar: days, Kinds: kinds, Leaderboards: r.Leaderboards, Averages: average.Finder{Lookup: r.Engine.Results}}
	r.Progress = progress.New(db, kinds, days)
	r.Refunds = refund.New(refund.Config{DB: db, Clock: now, Lookup: r.Engine.Results, Stats: r.Stats})
	checks := evidence.New(evidence.Config{DB: db, Clock: now, Engine: r.Engine, Solver: r.Solver, FairPlay: c.FairPlay})
	// The journal and the list of events each call the other.
	var ended *journal.Journal
	if r.EventList, err = event.New(ctx, event.Config{
		DB: db, Clock: now, IsWanted: len(c.Accounts.ServerKeys) > 0 || c.Webhook.Endpoint != nil,
		CatchUp: func(ctx context.Context) error { return ended.Fold(ctx) },
	}); err != nil {
		return nil, err
	}
	ended = journal.New(journal.Config{
		DB: db, Lookup: r.Engine.Results, Kinds: r.Engine.KindNames(), Listeners: []journal.Listener{r.EventList.Append},
		Projections: []journal.Projection{periods, r.Progress, r.Refunds, r.Ghosts, checks},
	})
	c.Webhook.DB, c.Webhook.Clock, c.Webhook.Logger, c.Webhook.Metrics = db, now, logger, c.Metrics
	c.Webhook.Events, c.Webhook.Render = r.EventList, r.WebhookEvents()
	sender := webhook.New(c.Webhook)
	recounts := recount.Service{
		DB: db, Logger: logger, Kinds: r.Engine.KindNames(), History: r.Engine.History, Journal: ended, Leaderboards: r.Leaderboards,
		Auditors: []recount.Auditor{r.Stats, periods, r.Profiles, r.ChallengePuzzles, r.Progress},
		Sums:     []result.Recounter{r.ChallengePuzzles, r.Leaderboards},
	}

	missing := missingkind.Service{DB: db, Kinds: r.Engine.KindNames()}
	playerData := playerdata.Features{
		account.PlayerData(db), {Export: []playerdata.Section{missing.CompleteExport(r.ExportedGames())}},
		missing.PlayerData(), moderation.PlayerData(db), checks.PlayerData(),
		r.Stats.PlayerData(), r.Leaderboards.PlayerData(), r.Chat.PlayerData(),
		r.Social.PlayerData(), r.Invitations.PlayerData(),
		identity.PlayerData(db), presence.PlayerData(), uptime.PlayerData(),
		days.PlayerData(), r.Profiles.PlayerData(), r.DailyPuzzles.PlayerData(), r.Duels.PlayerData(), r.ChallengePuzzles.PlayerData(),
		r.TournamentService.PlayerData(), ended.PlayerData(), recounts.PlayerData(),
		average.PlayerData(), r.Progress.PlayerData(), r.Refunds.PlayerData(), r.Ghosts.PlayerData(),
		// A guest's memberships move after what they have in those groups.
		r.Groups.PlayerData(),
		// The engine merges last. Other features prepare a guest's races for a merge, and should not wait while a long history moves.
		r.Engine.PlayerData(),
		// Refunds can take long, so a sanction is enforced first.
		{ApplySanction: r.Refunds.ApplySanction},
		// The operator hears of a deletion once the other features have carried it out.
		r.EventList.PlayerData(), webhook.PlayerData(),
	}
	c.Accounts.DB, c.Accounts.Clock, c.Accounts.Logger, c.Accounts.Features = db, now, logger, playerData
	c.Accounts.IsMembersOnly, c.Accounts.SignUpCode = c.Site.IsMembersOnly, c.Site.SignUpCode
	c.Accounts.UnlinkProviders = identity.UnlinkProviders
	if r.Accounts, err = account.New(ctx, c.Accounts); err != nil {
		return nil, err
	}
	identities := identity.Config{DB: db, Accounts: r.Accounts}
	if c.Provider.Issuer != "" {
		identities.Provider, err = openid.New(openid.Config{Settings: c.Provider, Clock: now, Logger: logger, Key: r.Accounts.KeyFor("sign-in flows")})
		if err != nil {
			return nil, err
		}
	}
	r.Identities = identity.New(identities)
	r.Site = site.New(site.Config{
		DB: db, Clock: now, Calendar: days, Presence: r.Presence, Accounts: r.Accounts, Identities: r.Identities, Settings: c.Site,
	})
	r.Erase = erase.New(erase.Config{Clock: now, Logger: logger, Accounts: r.Accounts, Features: playerData})
	r.TournamentService.Connect(r.Accounts, r.Groups)
	r.Groups.Connect(r.Accounts, r.Erase, tournament.InGroups(), challenge.InGroups())
	r.Merges = merge.New(merge.Config{
		DB: db, Clock: now, Logger: logger, Accounts: r.Accounts, Features: playerData, Kinds: r.Engine.KindNames(), KindsOf: r.Engine.KindsOf,
	})
	postgres.RegisterReading(c.Metrics, "mastermind_players_online",
		"Players with a socket or an event stream open, on the whole site.", r.Presence.Count)
	r.Moderation = moderation.New(moderation.Config{
		DB: db, Clock: now, Logger: logger, Metrics: c.Metrics, Accounts: r.Accounts, Chat: r.Chat, Engine: r.Engine, Erase: r.Erase,
		Features: playerData,
	})

	chores := chore.Runner{DB: db, Logger: logger, PollInterval: c.PollInterval, Chores: slices.Concat(
		[]chore.Chore{{Name: "correct the clock", Every: clockInterval, Do: syncClock}},
		r.Accounts.Chores(), r.Leaderboards.Chores(), r.Chat.Chores(), r.Erase.Chores(), r.Invitations.Chores(), r.Groups.Chores(),
		days.Chores(), ended.Chores(), r.Moderation.Chores(), r.Refunds.Chores(), r.Merges.Chores(), r.EventList.Chores(), sender.Chores(),
		missing.Chores(playerData), r.ChallengePuzzles.Chores(), r.Duels.Chores(), r.Ghosts.Chores(), checks.Chores(),
		r.TournamentService.Chores(),
	)}
	heartbeat := chore.Runner{DB: db, Logger: logger, Chores: uptime.Chores(c.Uptime)}
	return &Services{
		Resolver:       r,
		PlayerData:     playerData,
		Journal:        ended,
		Webhook:        sender,
		Gradebook:      gradebook.Book{DB: db, Calendar: days, Kinds: kinds},
		Evidence:       checks,
		Chores:         chores.Chores,
		Recounts:       recounts,
		background:     []func(context.Context){hub.Run, digits.Run, r.Presence.Run, r.AccountFeed.Run, chores.Run},
		whileListening: []func(context.Context){r.Engine.Run, heartbeat.Run},
	}, nil
}
