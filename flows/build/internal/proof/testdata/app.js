// A list of notes with accounts. The first argument names what it does wrong.
const http = require("node:http");

const flaw = process.argv[2];
const users = [];
const notes = new Map();

const list = `
  const reply = await fetch("/api/notes", { headers: { Authorization: "Bearer " + localStorage.token } });
  const notes = await reply.json();
  if (notes.length === 0) console.error("there are no notes");
  for (const note of notes) document.querySelector("main").append(note.text);`;

const form = (onSubmit, more = "") => `
  <button onclick="document.forms[0].hidden = false">New</button>
  <form hidden onsubmit="event.preventDefault(); ${onSubmit}">
    <label>Text <input name="text"></label>
    <label>Colour <select name="colour"><option value="g">Green<option value="r">Red</select></label>
    <p style="position: relative"><button>Add</button>${more}</p>
  </form>
  <script>
    const save = (form, credentials) =>
      fetch("/api/notes", { method: "POST", credentials, body: JSON.stringify(Object.fromEntries(new FormData(form))) }).then((reply) => reply.json());
    const show = (note) => document.querySelector("main").append(note.text + " in " + note.colour);
  </script>`;

const pages = {
  "/form/sound": form("save(this).then(show)"),
  "/form/dead": form(""),
  "/form/covered": form("save(this).then(show)", `<span style="position: absolute; inset: 0"></span>`),
  "/form/mute": form("save(this)"),
  "/form/refused": form("save(this, 'omit')"),
  "/deletes": `<button>Wait</button><button onclick="fetch('/api/notes/1', { method: 'DELETE' })">Delete</button>`,
  "/": `<h1>Welcome</h1><script>if (localStorage.token || document.cookie) console.error("logged in")</script>`,
  "/notes": `<h1>Notes</h1><script type="module">${list}</script>`,
  "/notes/1": `<h1>One note</h1><script>if (!document.cookie.includes("user=1")) console.error("no cookie")</script>`,
  "/slow": `<script>setTimeout(() => document.querySelector("main").append("Here"), 900); alert("Wait")</script>`,
  "/logs": `<h1>Logs</h1><script>console.error("no such", 42)</script>`,
  "/throws": `<h1>Throws</h1><script>null.title</script>`,
  "/rejects": `<h1>Rejects</h1><script>Promise.reject(new Error("unheard"))</script>`,
  "/asks": `<h1>Asks</h1><script>fetch("/api/nothing")</script>`,
  "/borrows": `<h1>Borrows</h1><img src="http://localhost:${process.env.PORT}/logo.png">`,
  "/leans": `<script src="http://localhost:${process.env.PORT}/library.js"></script><script>library()</script>`,
  "/blank": ``,
  "/bounces": `<script>location.replace("/notes/1")</script>`,
  "/spins": `<script>for (;;);</script>`,
};

function answer(route, body, isUser) {
  if (route === "GET /api/health") return flaw === "unwell" ? [503, { error: "no database" }] : [200, {}];
  if (route === "POST /api/signup") return [201, { id: users.push(body) }];
  if (route === "POST /api/login") {
    return users.some((user) => user.password === body.password) ? [200, { token: `t"'</script>` }] : [401, {}];
  }
  if (!route.includes(" /api/notes")) return [404, {}];
  if (!isUser && flaw !== "open") return [401, {}];
  if (route === "POST /api/notes") {
    if (flaw === "500") return console.error("the table is missing"), [500, { error: "oops" }];
    if (flaw !== "forgets") notes.set(1, { id: 1, ...body });
    return [201, { id: 1, ...body }];
  }
  if (route === "GET /api/notes") return [200, [...notes.values()]];
  if (flaw === "dies") throw new Error("died of a delete");
  return notes.delete(1) ? [200, {}] : [404, {}];
}

const server = http.createServer(async (request, response) => {
  if (request.url in pages) {
    response.setHeader("Content-Type", "text/html");
    return response.end(`<!doctype html><nav>Menu</nav><main>${pages[request.url]}</main>`);
  }
  let text = "";
  for await (const chunk of request) text += chunk;
  const isUser = request.headers.authorization === `Bearer t"'</script>` || request.headers.cookie === "user=1";
  const [status, reply] = answer(`${request.method} ${request.url}`, JSON.parse(text || "{}"), isUser);
  if (reply.token) response.setHeader("Set-Cookie", "user=1; Path=/");
  response.writeHead(status, { "Content-Type": "application/json" }).end(JSON.stringify(reply));
});

if (flaw === "crashes") throw new Error("no settings");
if (flaw === "deaf") setInterval(() => {}, 1000);
else server.listen(process.env.PORT, process.env.HOST, () => console.log("listening"));
