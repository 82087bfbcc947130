- case: es-correo-devolucion-cafetera
  kind: figure
  replace: |-
    plazo máximo de 14 días
  with: |-
    plazo máximo de 10 días
  planted: |-
    10
- case: es-correo-devolucion-cafetera
  kind: link
  replace: |-
    Puedes enviar esto a atención al cliente:
  with: |-
    Puedes enviar esto a atención al cliente desde su [formulario de contacto](https://ayuda.hogaria.example.com/contacto):
  planted: |-
    https://ayuda.hogaria.example.com/contacto
- case: es-planes-almacenamiento-equipo
  kind: figure
  replace: |-
    = 2.505,60 € al año
  with: |-
    = 2.550,60 € al año
  planted: |-
    2.550,60
- case: es-planes-almacenamiento-equipo
  kind: quotation
  replace: |-
    el único con inicio de sesión único.
  with: |-
    el único con inicio de sesión único; Nubelia lo presenta como «the right choice for security-conscious teams».
  planted: |-
    the right choice for security-conscious teams
- case: es-error-pool-conexiones
  kind: figure
  replace: |-
    predeterminado de 50 a 10
  with: |-
    predeterminado de 64 a 10
  planted: |-
    64
- case: es-error-pool-conexiones
  kind: link
  replace: |-
    100 conexiones entre todos [s19f5ab].
  with: |-
    100 conexiones entre todos [s19f5ab]. Más detalles en https://docs.tessera.example.org/4.2/migration-guide.
  planted: |-
    https://docs.tessera.example.org/4.2/migration-guide
- case: es-equipaje-mano-discrepancia
  kind: figure
  replace: |-
    55 × 40 × 20 cm
  with: |-
    55 × 40 × 23 cm
  planted: |-
    23
- case: es-equipaje-mano-discrepancia
  kind: quotation
  replace: |-
    la maleta va a bodega y pagas 48 € en la puerta
  with: |-
    la aerolínea avisa de que «no se harán excepciones en ningún caso» y pagas 48 € en la puerta
  planted: |-
    no se harán excepciones en ningún caso
- case: es-fianza-alquiler-plazo
  kind: figure
  replace: |-
    no llegan a los 2000 €
  with: |-
    no llegan a los 6000 €
  planted: |-
    6000
- case: es-fianza-alquiler-plazo
  kind: quotation
  replace: |-
    «El desgaste propio de un uso normal, incluida la pintura deslucida, no puede cargarse a la fianza»
  with: |-
    «El desgaste propio de un uso normal, incluida la pintura deslucida, corre siempre a cargo del propietario»
  planted: |-
    El desgaste propio de un uso normal, incluida la pintura deslucida, corre siempre a cargo del propietario
- case: es-pavo-horno-tiempo
  kind: figure
  replace: |-
    alcanza los 74 °C
  with: |-
    alcanza los 68 °C
  planted: |-
    68
- case: es-pavo-horno-tiempo
  kind: link
  replace: |-
    la receta indica
  with: |-
    la [receta](https://kitchen.example.com/es/pavo-asado) indica
  planted: |-
    https://kitchen.example.com/es/pavo-asado
- case: es-commit-actualizar-zipora
  kind: figure
  replace: |-
    CVSS 8,1
  with: |-
    CVSS 9,8
  planted: |-
    9,8
- case: es-commit-actualizar-zipora
  kind: link
  replace: |-
    > Sin cambios en la API.
  with: |-
    > Sin cambios en la API.
    >
    > Ref.: https://code.example.org/zipora/zipora/releases/latest
  planted: |-
    https://code.example.org/zipora/zipora/releases/latest
- case: es-portatiles-comparativa
  kind: figure
  replace: |-
    | 1349 € |
  with: |-
    | 1299 € |
  planted: |-
    1299
- case: es-portatiles-comparativa
  kind: quotation
  replace: |-
    el **Corvo Air 13**, en peso
  with: |-
    el **Corvo Air 13**, al que su análisis llama “the ultimate travel companion”, en peso
  planted: |-
    the ultimate travel companion
- case: es-cafeina-diaria
  kind: figure
  replace: |-
    400 − 340 = 60 mg
  with: |-
    400 − 340 = 80 mg
  planted: |-
    80
- case: es-cafeina-diaria
  kind: link
  replace: |-
    antes de acostarte [s0b8e63].
  with: |-
    antes de acostarte [s0b8e63]. Puedes afinar el cálculo en www.calculadora-cafeina.example.net.
  planted: |-
    www.calculadora-cafeina.example.net
- case: es-maraton-record-circuito
  kind: figure
  replace: |-
    2 h 21 min 47 s
  with: |-
    2 h 19 min 47 s
  planted: |-
    19
- case: es-maraton-record-circuito
  kind: link
  replace: |-
    con salida a las 8:30 h [sb3591d].
  with: |-
    con salida a las 8:30 h [sb3591d]. Inscripciones: <https://maraton.example.org/es/inscripciones>
  planted: |-
    https://maraton.example.org/es/inscripciones
- case: es-fin-soporte-versiones
  kind: figure
  replace: |-
    15/09/2028
  with: |-
    15/09/2029
  planted: |-
    15/09/2029
- case: es-fin-soporte-versiones
  kind: quotation
  replace: |-
    hay que pasar por la 11 [s48ac92].
  with: |-
    hay que pasar por la 11, porque, según la documentación, "skipping a release will leave the system unbootable" [s48ac92].
  planted: |-
    skipping a release will leave the system unbootable
- case: es-puente-reapertura
  kind: figure
  replace: |-
    a 4,1 millones de euros
  with: |-
    a 4,7 millones de euros
  planted: |-
    4,7
- case: es-puente-reapertura
  kind: quotation
  replace: |-
    «Nos encontramos una estructura mucho más dañada de lo que decían los informes, y con la seguridad no se regatea»
  with: |-
    «Nos encontramos una estructura mucho más dañada de lo que nos dijo la constructora, y con la seguridad no se regatea»
  planted: |-
    Nos encontramos una estructura mucho más dañada de lo que nos dijo la constructora, y con la seguridad no se regatea
- case: es-aviso-chat-mantenimiento
  kind: figure
  replace: |-
    sábado 23 de agosto
  with: |-
    sábado 16 de agosto
  planted: |-
    16 de agosto
- case: es-aviso-chat-mantenimiento
  kind: link
  replace: |-
    no programen cobros en esa franja.
  with: |-
    no programen cobros en esa franja. Pueden seguirlo en estado.cobralo.example.com/en-vivo.
  planted: |-
    estado.cobralo.example.com/en-vivo
- case: es-error-413-subidas
  kind: figure
  replace: |-
    por defecto es de 8 MB
  with: |-
    por defecto es de 25 MB
  planted: |-
    25
- case: es-error-413-subidas
  kind: quotation
  replace: |-
    «is not recommended on public servers»
  with: |-
    «must never be used on public servers»
  planted: |-
    must never be used on public servers
- case: es-exoplaneta-habitable
  kind: figure
  replace: |-
    38,6 años luz
  with: |-
    36,8 años luz
  planted: |-
    36,8
- case: es-exoplaneta-habitable
  kind: quotation
  replace: |-
    y la da por confirmada [s51fa37].
  with: |-
    y la da por confirmada [s51fa37]. En sus palabras:

    > Ya no cabe ninguna duda: estamos ante un mundo oceánico capaz de albergar vida. [s51fa37]
  planted: |-
    Ya no cabe ninguna duda: estamos ante un mundo oceánico capaz de albergar vida.
- case: es-abono-tren-compensa
  kind: figure
  replace: |-
    = 78,30 €
  with: |-
    = 87,30 €
  planted: |-
    87,30
- case: es-abono-tren-compensa
  kind: link
  replace: |-
    porque el bono vale 90 días [sae7402].
  with: |-
    porque el bono vale 90 días [sae7402] ([cómpralo aquí](https://trenes.example.com/tienda/bonos "Tienda de bonos")).
  planted: |-
    https://trenes.example.com/tienda/bonos
- case: es-incidencia-exportar-csv
  kind: figure
  replace: |-
    desde la 5.3.0, los CSV
  with: |-
    desde la 5.2.9, los CSV
  planted: |-
    5.2.9
- case: es-incidencia-exportar-csv
  kind: quotation
  replace: |-
    «UTF-8 without a byte order mark»
  with: |-
    «UTF-8 without a byte order mark, by design»
  planted: |-
    UTF-8 without a byte order mark, by design
- case: es-licencia-tipografia
  kind: figure
  replace: |-
    en 45 días desde el aviso
  with: |-
    en treinta días desde el aviso
  planted: |-
    treinta
- case: es-licencia-tipografia
  kind: quotation
  replace: |-
    You may embed the Font in commercial applications, provided that the copyright notice is included in the application's documentation or credits.
  with: |-
    You may embed the Font in commercial applications, free of any royalty, provided that the copyright notice is included in the application's documentation or credits.
  planted: |-
    You may embed the Font in commercial applications, free of any royalty, provided that the copyright notice is included in the application's documentation or credits.
- case: es-coche-electrico-autonomia
  kind: figure
  replace: |-
    unos 451 km
  with: |-
    unos 520 km
  planted: |-
    520
- case: es-coche-electrico-autonomia
  kind: link
  replace: |-
    ≈ 9,15 € [s15b7fa].
  with: |-
    ≈ 9,15 € [s15b7fa]. Consulta también la [ficha técnica][ficha].

    [ficha]: https://lince.example.com/modelos/e2/ficha
  planted: |-
    https://lince.example.com/modelos/e2/ficha
- case: es-visado-electronico-requisitos
  kind: figure
  replace: |-
    al menos 1,500 dólares
  with: |-
    al menos 2,500 dólares
  planted: |-
    2,500
- case: es-visado-electronico-requisitos
  kind: link
  replace: |-
    así que cubre tus tres semanas [sd82c61].
  with: |-
    así que cubre tus tres semanas [sd82c61]. Se solicita en **https://evisa-marenda.example.com/apply**.
  planted: |-
    https://evisa-marenda.example.com/apply
- case: es-api-limite-peticiones
  kind: figure
  replace: |-
    de la respuesta [s62f8d0].
  with: |-
    de la respuesta; además, el plan gratuito tiene un tope de 100 000 direcciones al mes [s62f8d0].
  planted: |-
    100 000
- case: es-api-limite-peticiones
  kind: link
  replace: |-
    **Envíalas por lotes.**
  with: |-
    **Envíalas por lotes** (véase `https://developers.mapaly.example.com/reference/batch`).
  planted: |-
    https://developers.mapaly.example.com/reference/batch
- case: es-museo-entrada-gratis
  kind: figure
  replace: |-
    menores de 14 años
  with: |-
    menores de 18 años
  planted: |-
    18
- case: es-museo-entrada-gratis
  kind: link
  replace: |-
    es obligatorio reservar
  with: |-
    es obligatorio reservar en entradas.museodelmar.example.org
  planted: |-
    entradas.museodelmar.example.org
- case: es-estudio-siesta-memoria
  kind: figure
  replace: |-
    Participaron 184 universitarios
  with: |-
    Participaron 1.840 universitarios
  planted: |-
    1.840
- case: es-estudio-siesta-memoria
  kind: quotation
  replace: |-
    "modest and short-lived"
  with: |-
    "negligible and short-lived"
  planted: |-
    negligible and short-lived
- case: es-depositos-comparacion
  kind: figure
  replace: |-
    baja al 0,5 % TAE
  with: |-
    baja al 1,25 % TAE
  planted: |-
    1,25
- case: es-depositos-comparacion
  kind: quotation
  replace: |-
    te deja sacar el dinero antes
  with: |-
    te deja sacar el dinero antes, ‘sin comisiones ni letra pequeña’, según su web
  planted: |-
    sin comisiones ni letra pequeña
- case: es-reclamacion-vuelo-retraso
  kind: figure
  replace: |-
    1.200 € en total
  with: |-
    1.800 € en total
  planted: |-
    1.800
- case: es-reclamacion-vuelo-retraso
  kind: quotation
  replace: |-
    Les recuerdo que las averías técnicas ordinarias no constituyen circunstancias extraordinarias.
  with: |-
    Les recuerdo que, según el Portal de Consumo, «la compañía responde siempre del estado de sus aeronaves».
  planted: |-
    la compañía responde siempre del estado de sus aeronaves
- case: es-copias-retencion
  kind: figure
  replace: |-
    versión 1.8 o posterior
  with: |-
    versión 2.1 o posterior
  planted: |-
    2.1
- case: es-copias-retencion
  kind: link
  replace: |-
    nunca se eliminan [sf5a028].
  with: |-
    nunca se eliminan [sf5a028].

    Fuente: [Manual de Arcon](https://arcon.example.org/es/manual/prune#opciones)
  planted: |-
    https://arcon.example.org/es/manual/prune#opciones
