# Model-labelled messages in Spanish.
hola: {say: "hola, ¿quién eres?", want: [answer]}
dato: {say: "¿cuántos minutos tiene una hora y media?", want: [answer]}
gracias: {say: "¡Muchas gracias!", want: [thanks]}
sin-hora: {say: "recuérdame algo", want: [question]}
actual: {say: "¿a cuánto está el euríbor este mes?", want: ["research euríbor|euribor"]}
comparar: {say: "busca y compara con fuentes los precios de Hetzner y OVH", want: ["research Hetzner OVH"]}
resumen: {say: "resúmeme esto https://diario.example/nota/7", want: ["summarize https://diario.example/nota/7"]}
ese-sitio:
  before: ["https://cocina.example.org/"]
  say: "suscríbeme a ese sitio"
  want: ["feeds add cocina.example.org"]
boletin: {say: "mándame ya las novedades de mis feeds", want: [digest]}
menos: {digest: true, reply: true, say: "demasiada política, pon menos", want: ["less política|politic"]}
noticia: {digest: true, reply: true, say: "averigua cuánto cuesta el portátil de la primera noticia", want: ["follow-up RUN portátil"]}
silenciar: {say: "oculta todo lo que mencione Eurovisión", want: ["mute Eurovisi"]}
dos: {say: "quiero el boletín en español y a las 7:15", want: ["set language Spanish|español + set time 07:15|7:15"]}
modelo: {say: "cambia el modelo rápido a gpt-5.4-nano", want: ["set fast_model gpt-5.4-nano"]}
restablecer: {say: "deja el idioma del boletín como está en la configuración", want: ["reset language"]}
deshacer: {say: "deshaz el último cambio", want: [undo]}
baja: {say: "ya no quiero recibir el feed Daily Wire Desk, dame de baja", want: ["feeds remove Daily Wire Desk"]}
recordar: {say: "recuérdame mañana a las 18:30 que compre pan", want: ["remind tomorrow 18:30|6:30pm pan"]}
semanal: {say: "todos los lunes a las 9 recuérdame regar las plantas", want: ["remind mondays|mon|1 9am|9 regar"]}
borrar-plan: {schedule: true, say: "elimina la programación evening", want: ["schedule remove evening"]}
buscar: {say: "¿dónde está aquel artículo sobre volcanes que me enviaste?", want: ["search volcan|volcán"]}
repos: {say: "¿qué repositorios tengo registrados?", want: ["repos list"]}
quitar-repo: {say: "olvida el repositorio tienda", want: ["repos remove tienda"]}
revisar: {say: "revisa el PR https://github.com/octo/tienda/pull/3, pero no publiques nada", want: ["review https://github.com/octo/tienda/pull/3"]}
documento: {file: "Acta de la reunión. Se aprobó pintar la fachada en primavera.", want: ["summarize --file"]}
mas-simple:
  page: "El ayuntamiento abrirá la nueva biblioteca en abril. Tendrá una sala de estudio abierta toda la noche."
  say: "explícamelo más sencillo"
  want: [read]
