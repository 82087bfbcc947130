package digest

import (
	"net/http"
	"path/filepath"
	"strings"
	"testing"

	"aiflow/core/flowtest"
	"aiflow/core/flowtest/apptest"
	"aiflow/flows/digest/internal/feed"
)

// wantSetting checks one of `settings`, such as "language" or "other language", as "VALUE (ORIGIN); ...".
func (r *rig) wantSetting(name, want string) {
	r.Helper()
	var listed struct {
		Settings []struct {
			Name, Digest string
			Values       []struct{ Value, From string }
		}
	}
	r.JSON(&listed, 0, "settings")
	var got []string
	for _, s := range listed.Settings {
		for _, v := range s.Values {
			if strings.TrimSpace(s.Digest+" "+s.Name) == name {
				got = append(got, v.Value+" ("+v.From+")")
			}
		}
	}
	if strings.Join(got, "; ") != want {
		r.Errorf("%s is %q, want %q", name, got, want)
	}
}

// change runs a command, and returns the id that undo takes.
func (r *rig) change(args ...string) string {
	r.Helper()
	var changed struct{ Change string }
	r.JSON(&changed, 0, args...)
	return changed.Change
}

func TestInterestsAndLanguageReachTheCurator(t *testing.T) {
	r := withModel(t)
	r.configure("interests: Pottery.", "feeds: "+r.feed("a", item("Kilns")))
	r.Run(0, "more", "Apple")
	r.Run(0, "less", "apple")
	r.Run(0, "more", "wood", "firing")
	r.Run(0, "set", "language", "German")
	r.wantSetting("interests", "Pottery. (config file); Less apple (shell); More wood firing (shell)")
	r.When("Kilns").Fail(http.StatusBadRequest).Forever()
	r.Run(0, "digest")
	r.Has(r.Requests()[0].Text, "Pottery.\n- Less apple\n- More wood firing", "German")

	r.Has(r.Run(0, "reset", "interests").Stdout, "Pottery.")
	r.wantSetting("interests", "Pottery. (config file)")
	r.Run(0, "reset", "language")
	r.wantSetting("language", "English (default)")
	r.Has(r.Run(2, "set", "language", "https://example.org/").All(), "by its name")
	r.Has(r.With("OPENAI_API_KEY=sk-the-owners-own-key").Run(2, "more", "sk-the-owners-own-key").All(), "looks like a secret")
	r.Run(0, "set", "language", "Português (Brasil)")
}

func TestLessOfATopicOutranksTheConfig(t *testing.T) {
	r := withoutModel(t)
	r.configure("interests: Apple.", "feeds: "+r.feed("a", item("Apple ships a phone"), item("Kilns crack"), item("Looms return")))
	r.Run(0, "less", "Apple")
	r.Run(0, "more", "looms")
	r.wantDigest(nil, "Looms return", "Kilns crack", "Apple ships a phone")
}

func TestWordsAndSourcesAreMutedAndUnmuted(t *testing.T) {
	r := withoutModel(t)
	r.configure("mute: [kilns]", "feeds: ["+r.feed("a", item("Kilns"), item("Black Friday deals"), item("Why reddit grew"))+", "+r.feed("Reddit", item("Looms"))+"]")
	r.Run(0, "mute", "black", "friday")
	r.Run(0, "mute", "from:reddit")
	r.wantDigest(nil, "Why reddit grew")
	r.Run(0, "unmute", "Kilns")
	r.wantDigest(nil, "Kilns")
	r.Run(0, "unmute", "reddit")
	r.wantDigest(nil, "Looms")
	r.wantSetting("mute", "black friday (shell)")
	r.Has(r.Run(2, "unmute", "looms").All(), "is not muted")
	r.Has(r.Run(2, "mute", "/(/").All(), "mute rule")
	r.Run(0, "reset", "mute")
	r.wantSetting("mute", "kilns (config file)")
}

func TestAnUndoThatIsOutOfDateWipesNothing(t *testing.T) {
	r := withoutModel(t)
	first := r.change("set", "language", "German")
	r.change("set", "language", "French")
	r.change("set", "language", "German")
	kilns := r.change("mute", "kilns")
	r.change("mute", "looms")
	r.Has(r.Run(1, "undo", first).All(), "a later change would be lost")
	r.Run(0, "undo", kilns)
	r.Has(r.Run(1, "undo", kilns).All(), "was undone before")
	r.wantSetting("mute", "looms (shell)")
	r.Run(0, "undo")
	r.Run(0, "undo")
	r.wantSetting("language", "French (shell)")
	r.Run(0, "undo")
	r.Run(0, "undo", first)
	r.wantSetting("language", "English (default)")
	r.Has(r.Run(1, "undo").All(), "no change is left")
}

func TestANamedDigestIsMadeAndRemoved(t *testing.T) {
	r := withoutModel(t)
	r.configure("language: German", "feeds: "+r.feed("a"), "named: {old: {schedule: '06:00'}}")
	r.Run(2, "digests", "add", "a/b")
	added := r.change("digests", "add", "pots")
	r.Run(0, "feeds", "add", "--digest", "pots", r.feed("b", item("Kilns")))
	r.Has(r.Run(1, "undo", added).All(), "a later change would be lost")
	r.Has(r.Run(0, "set", "time", "--digest", "pots", "daily", "9:15am").Stdout, "09:15", "calls no model")
	r.Has(r.Run(2, "set", "time", "2020-03-01 09:00").All(), "has passed")
	r.wantSetting("pots language", "German (config file)")
	r.wantDigest([]string{"pots"}, "Kilns")

	r.Has(r.Run(0, "digests").Stdout, "2 named digests", "pots")
	r.Run(0, "digests", "remove", "old")
	schedules := r.Run(0, "schedules").Stdout
	r.Has(schedules, "digest pots")
	r.Lacks(schedules, "digest old")
	r.Run(0, "digests", "remove", "pots")
	r.Run(2, "digest", "pots")
	r.Run(0, "undo")
	r.wantSetting("pots feeds", "1 feed (feeds add)")

	r.Config("schedules: [{name: own, cron: '05:00', run: digest pots}]")
	r.Has(r.Run(0, "schedules").Stdout, "own")
	r.Has(r.Run(2, "digests", "remove", "pots").All(), "schedule own")
}

func TestOneCommandMakesAWholeDigestAndOneUndoRemovesIt(t *testing.T) {
	r := withoutModel(t)
	add := []string{"digests", "add", "pots", "--interests", "Glazes.", "--feed", r.feed("b", item("Kilns"))}
	r.Has(r.Run(2, append(add, "--time", "some day")...).All(), "is not a schedule")
	r.Has(r.Run(0, append(add, "--time", "sat 9am")...).Stdout, "Added the digest pots", "Next: Sat")
	r.wantSetting("pots interests", "Glazes. (shell)")
	r.wantDigest([]string{"pots"}, "Kilns")
	r.Run(0, "undo")
	r.Has(r.Run(0, "schedules").Stdout, "No schedules")
	r.Run(0, "digests", "add", "pots")
	r.wantSetting("pots feeds", "the starter list (default)")
}

func TestChatSteersARunningDaemon(t *testing.T) {
	r := withoutModel(t)
	r.configure("schedule: '07:30'", "feeds: "+r.feed("a", item("Kilns")))
	bot := r.Chat()
	bot.Say("/set language German")
	bot.Press(flowtest.Owner, bot.Wait("Set language to German"), "Undo")
	bot.WaitUntil("the notice", func() bool { return strings.Contains(strings.Join(bot.Notices(), " "), "Undone") })
	r.wantSetting("language", "English (default)")

	r.Run(0, "digests", "add", "pots")
	bot.Say("/less --digest pots Ann's glazes")
	bot.Wait("Less Ann's glazes in the digest pots")
	bot.Say("/set time * * * * * *")
	bot.Wait("Kilns")
	bot.Say("/set time off")
	bot.Wait("Set time to off")
	bot.Say("/settings")
	r.Has(bot.Wait("Latest changes").Text, "off (chat)")
	r.Has(r.Run(0, "schedules").Stdout, "No schedules")
}

func TestSettingsSurviveABackup(t *testing.T) {
	r := withoutModel(t)
	r.Run(0, "set", "language", "German")
	backup := filepath.Join(r.Dir, "backup.db")
	r.Run(0, "backup", backup)
	r.UseState(filepath.Join(r.Dir, "restored"))
	r.Run(0, "backup", "--restore", backup)
	r.wantSetting("language", "German (shell)")
	r.Run(0, "undo")
	r.wantSetting("language", "English (default)")
}

func TestSetTimeMovesTheScheduleThatInitWrote(t *testing.T) {
	r := withoutModel(t)
	r.Config("schedules: [{cron: '07:30', run: digest --max-items 3}]\ndigest: {feeds: " + r.feed("a", item("Kilns")) + "}")
	r.wantSetting("time", "07:30 (config file)")
	r.Has(r.Run(0, "set", "time", "every week").Stdout, "Next: Mon")
	r.wantSetting("time", "every week (shell)")
	listed := r.Run(0, "schedules").Stdout
	r.Has(listed, "every week", "digest --max-items 3")
	r.Lacks(listed, "07:30")
	r.Run(0, "set", "time", "off")
	r.Has(r.Run(0, "schedules").Stdout, "No schedules")
	r.Has(r.Run(0, "reset", "time").Stdout, "07:30 (config file)")
	r.Has(r.Run(0, "schedules").Stdout, "07:30")

	r.Config("schedules: [{cron: '07:30', run: digest --max-items 3 pots}]\ndigest: {named: {pots: {}}}")
	r.wantSetting("time", "off (default)")
	r.Has(r.Run(2, "set", "time", "8am").Stderr, "a name of its own")
}

func TestANewTimeComesWithItsCost(t *testing.T) {
	r := withModel(t)
	r.configure("language: English")
	r.Has(r.Run(0, "set", "time", "8am").Stdout, "at most $30.00 a month, for 30 runs")
	r.Run(0, "digest", "--no-send", "--feed", r.feed("empty"))
	r.Has(r.Run(0, "schedules").Stdout, "at most $30.00")
	r.SQL(`UPDATE runs SET calls = 1, cost = 10000000 WHERE flow = 'digest'`)
	r.Has(r.Run(0, "digests", "add", "pots", "--time", "8am").Stdout, "about $0.30 a month, for 30 runs")
	r.Lacks(r.Run(0, "set", "time", "hourly").Stdout, "more than once", "cap")
	r.Has(r.Run(0, "set", "time", "every 5min").Stdout, "more than once an hour: 8,640 times", "about $86.40 a month", "monthly cap of $50.00")
}

func TestInvalidStoredValuesAreIgnoredAndReported(t *testing.T) {
	r := withoutModel(t)
	r.Run(0, "set", "time", "08:00")
	r.Run(0, "set", "language", "German")
	r.Run(0, "mute", "kilns")
	r.Run(0, "more", "looms")
	r.SQL(`UPDATE state SET value = replace(value, '+kilns', '+/(/') WHERE flow = '/settings'`)
	r.SQL(`UPDATE state SET value = '[' WHERE key = 'digest//language'`)
	r.Config("schedules: [{name: digest, cron: '05:00', run: remind tea}]\ndigest: {language: French, feeds: " + r.feed("a", item("Kilns")) + "}")
	r.Has(r.Chat().Wait("not in force").Text, "value of time", "value of mute", "value of language")
	r.wantSetting("language", "French (config file)")
	r.wantSetting("interests", "More looms (shell)")
	r.wantDigest([]string{"--no-send"}, "Kilns")
	r.Has(r.Run(2, "set", "time", "09:00").All(), "two schedules have this name")
	r.Run(0, "reset", "ignored")
	r.Lacks(r.Run(0, "settings").All(), "is ignored")
}

func TestChatRemovesAFeedByItsTitle(t *testing.T) {
	r := withoutModel(t)
	r.configure("language: English")
	kept, gone := feed.Link{URL: r.feed("Daring"), Title: "Daring"}, r.Serve("/main", "text/xml", rss("Daring Fireball"))
	r.Run(0, "feeds", "add", kept.URL, gone)
	r.Has(r.Start("feeds", "remove", "fireball").Wait().Stderr, `did you mean "Daring Fireball"?`)
	bot := r.Chat()
	bot.Say("/feeds remove Daring Fireball")
	removed := bot.Wait("Removed 1 feed")
	r.wantFeeds(nil, kept)
	bot.Press(flowtest.Owner, removed, "Undo")
	bot.WaitUntil("the notice", func() bool { return strings.Contains(strings.Join(bot.Notices(), " "), "Undone") })
	r.wantFeeds(nil, kept, feed.Link{URL: gone, Title: "Daring Fireball"})
}

func TestAFeedThatInitAddedIsRemoved(t *testing.T) {
	r := withModel(t)
	gone := r.Serve("/main", "text/xml", rss("Daring Fireball", item("Phones")))
	path := filepath.Join(r.Dir, "new", "config.yaml")
	r.Set("AIFLOW_CONFIG=" + path)
	r.When("").Say("OK").Forever()
	r.Run(0, "init", "--feed", gone, "--feed", r.feed("a", item("Kilns")))
	r.Has(r.Read(path), gone)
	r.Unset("OPENAI_")
	r.Write("new/.env", "")
	r.Has(r.Run(0, "feeds", "remove", "Daring", "Fireball").Stdout, "Removed 1 feed")
	r.wantDigest(nil, "Kilns")
	r.wantSetting("feeds", "2 feeds (config file); 1 feed removed (shell)")
	r.Has(r.Run(0, "feeds", "add", gone).Stdout, "Added 1 feed")
	r.wantSetting("feeds", "2 feeds (config file)")
	r.wantDigest(nil, "Phones")
}

func TestAFeedOfAListOrTheVariableIsRemoved(t *testing.T) {
	r := withoutModel(t)
	a, b := r.feed("a", item("Kilns")), r.feed("b", item("Looms"))
	r.Set("AIFLOW_FEEDS=" + r.Write("list.opml", opml(a, b)))
	r.Run(0, "feeds", "remove", b)
	r.wantFeeds(nil, feed.Link{URL: a, Title: "Listed"})
	r.wantDigest(nil, "Kilns")
	r.Run(0, "feeds", "remove", a)
	r.Has(r.Run(1, "digest").All(), "every feed has been removed")
	r.Run(0, "reset", "feeds")
	r.wantDigest(nil, "Looms")
}

func TestAnAttachedListIsAdded(t *testing.T) {
	r := withoutModel(t)
	r.configure("language: English")
	a, bot := r.feed("a"), r.Chat()
	bot.Post(flowtest.TelegramMessage{Text: "/feeds add", FileName: "mine.opml", File: []byte(opml(a, r.Write("private.xml", rss("private"))))})
	r.Has(bot.Wait("Added 1 feed").Text, "1 file")
	r.wantFeeds(nil, feed.Link{URL: a, Title: "Listed"})
	bot.Post(flowtest.TelegramMessage{Text: "/feeds add", FileName: "notes.txt", File: []byte("kilns")})
	bot.Wait("notes.txt is not an OPML list")
}

func TestAnAddressNeedsNoScheme(t *testing.T) {
	r := withoutModel(t)
	r.configure("language: English")
	a, bot := r.feed("a"), r.Chat()
	bare := strings.TrimPrefix(a, "http://")
	bot.Say("/feeds add " + bare + "?token=PRIVATE")
	bot.Wait("Added 1 feed")
	r.Lacks(r.Run(0, "runs", "--json").Stdout+r.Run(0, "settings").Stdout, "PRIVATE")
	r.Has(r.Run(0, "feeds", "remove", bare+"?token=PRIVATE").Stdout, "no Undo")
	r.Has(r.Run(1, "undo").All(), "erased a secret")
	if got := apptest.Decode[[]feed.Link](t, r.Run(0, "feeds", "add", bare, "--json").Stdout); got[0].URL != a {
		t.Errorf("got %v", got)
	}
}
