# Model-labelled messages in German.
hallo: {say: "Guten Morgen, wie geht's?", want: [answer]}
fakt: {say: "Wie heißt die Hauptstadt von Frankreich?", want: [answer]}
danke: {say: "Vielen Dank 🙏", want: [thanks]}
unklar: {say: "lösch das mal", want: [question]}
aktuell: {say: "Was kostet das Deutschlandticket zurzeit?", want: ["research Deutschlandticket"]}
und-wien:
  before: ["Recherchiere die aktuellen Mietpreise in Hamburg"]
  say: "und in Wien?"
  want: ["research Miet Wien"]
zusammenfassen: {say: "Fass mir bitte https://zeitung.example/artikel/42 zusammen", want: ["summarize https://zeitung.example/artikel/42"]}
digest: {say: "Was gibt's Neues in meinen Feeds?", want: [digest]}
zwei: {digest: true, reply: true, say: "mehr Raumfahrt, weniger Fußball", want: ["more Raumfahrt|space + less Fußball|Fussball|football|soccer"]}
uebersetzen: {digest: true, reply: true, say: "übersetz mir das ins Deutsche", want: [read]}
quelle: {say: "von bild.de will ich gar nichts mehr sehen", want: ["mute from:bild|site:bild"]}
sprache: {say: "Schreib den Digest ab jetzt auf Deutsch", want: ["set language German|Deutsch"]}
aus: {say: "Schalte die tägliche Uhrzeit vom Digest ab, ich hole ihn mir selbst", want: ["set time off"]}
abonnieren: {say: "abonnier r/golang", want: ["feeds add r/golang"]}
liste: {say: "welche Feeds hab ich eigentlich?", want: ["feeds list"]}
export: {say: "Ich brauche meine Abos als OPML-Datei", want: ["feeds export"]}
einstellungen: {say: "Zeig mir meine Einstellungen", want: [settings]}
zweiter-digest: {say: "Leg einen zweiten Digest namens arbeit an", want: ["digests add arbeit"]}
erinnern: {say: "Erinner mich in 20 Minuten an die Wäsche", want: ["remind in 20min|20 Wäsche"]}
freitags: {say: "Jeden Freitag um 17 Uhr bitte recherchieren, was es Neues zu Wärmepumpen gibt", want: ["schedule add * fridays|fri|5 17:00|5pm|17 research Wärmepumpe"]}
plan-liste: {say: "Welche Zeitpläne und Erinnerungen sind eingerichtet?", want: [schedule]}
jetzt: {schedule: true, say: "Starte den Zeitplan evening jetzt sofort", want: ["schedule run evening"]}
suche: {say: "Du hattest mir mal was über Balkonkraftwerke geschickt, find das bitte wieder", want: ["search Balkonkraftwerk"]}
repo: {say: "Merk dir https://github.com/octo/laden.git unter dem Namen laden", want: ["repos add laden https://github.com/octo/laden.git"]}
bauen: {say: "Behebe im Repo laden den Rundungsfehler im Warenkorb", want: ["build laden Rundung|rounding", "build --alias laden Rundung|rounding"]}
weitergeleitet: {say: "Was wollen die von mir?", forward: "Ihr Zähler wird am 12. Januar getauscht. Bitte halten Sie den Keller zugänglich.", want: [read]}
