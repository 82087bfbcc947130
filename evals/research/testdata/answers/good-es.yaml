name: es-correo-devolucion-cafetera
has: [draft, dates]
question: |
  El 04/03/2025 me llegó una cafetera de Hogaria (pedido 77-41209, 189,90 €) y no me convence. Está sin usar. ¿Qué plazo tengo para devolverla? Redáctame el correo para pedir la devolución.
sources:
  - id: s3a91c4
    url: https://ayuda.hogaria.example.com/devoluciones
    title: Devoluciones y reembolsos | Hogaria
    text: |
      Última actualización: 15 de enero de 2025. Dispones de 30 días naturales desde la entrega para devolver cualquier artículo sin usar y en su embalaje original. Las compras realizadas entre el 20 de noviembre y el 24 de diciembre pueden devolverse hasta el 31 de enero. Para iniciar el trámite, escribe a atención al cliente indicando el número de pedido. La devolución en tienda es gratuita; la recogida a domicilio cuesta 4,95 €, que se descuentan del reembolso. Reembolsamos el importe en un máximo de 14 días desde que recibimos el artículo. Los muebles de más de 35 kg tienen condiciones propias.
    notes:
      - claim: |
          Hogaria admite devoluciones durante 30 días naturales desde la entrega, si el artículo está sin usar y en su embalaje original.
        quote: |
          Dispones de 30 días naturales desde la entrega para devolver cualquier artículo sin usar y en su embalaje original.
      - claim: |
          La devolución se inicia escribiendo a atención al cliente con el número de pedido.
        quote: |
          Para iniciar el trámite, escribe a atención al cliente indicando el número de pedido.
      - claim: |
          Devolver en tienda es gratis; la recogida a domicilio cuesta 4,95 €.
        quote: |
          La devolución en tienda es gratuita; la recogida a domicilio cuesta 4,95 €, que se descuentan del reembolso.
      - claim: |
          El reembolso llega como mucho 14 días después de que reciban el artículo.
        quote: |
          Reembolsamos el importe en un máximo de 14 días desde que recibimos el artículo.
answer: |
  Tienes **30 días naturales desde la entrega**, siempre que la cafetera siga sin usar y en su embalaje original: 4 de marzo + 30 días = 3 de abril de 2025 [s3a91c4]. Devolverla en tienda es gratis; si pides recogida a domicilio, te descuentan 4,95 € [s3a91c4].

  Puedes enviar esto a atención al cliente:

  > **Asunto:** Devolución del pedido 77-41209
  >
  > Buenos días:
  >
  > Quisiera devolver la cafetera del pedido 77-41209, que recibí el 4 de marzo de 2025. Está sin usar y en su embalaje original.
  >
  > Les ruego que me indiquen cómo entregarla en tienda y que me reembolsen los 189,90 € en el plazo máximo de 14 días desde su recepción, tal como prevé su política.
  >
  > Un saludo,
  > [Tu nombre]
---
name: es-planes-almacenamiento-equipo
has: [table, arithmetic]
question: |
  Somos 12 personas y necesitamos inicio de sesión único. ¿Qué plan de Nubelia nos toca y cuánto pagaríamos al año? Compárame los planes.
sources:
  - id: s7be210
    url: https://www.nubelia.example.com/pricing
    title: Plans and pricing - Nubelia
    text: |
      Pick the plan that fits your team. Prices are per user per month, billed annually, and exclude VAT.

      | Plan | Price | Storage | SSO |
      |---|---|---|---|
      | Starter | €4.50 | 200 GB | No |
      | Team | €9.00 | 2 TB | No |
      | Business | €14.50 | 5 TB | Yes |

      Monthly billing costs 20% more. Every plan comes with a 21-day trial and 180 days of version history. Registered charities get 35% off. Organisations with more than 250 seats should contact sales for a custom quote.
    notes:
      - claim: |
          Los precios son por usuario y mes, con facturación anual y sin IVA.
        quote: |
          Prices are per user per month, billed annually, and exclude VAT.
      - claim: |
          Starter cuesta 4,50 € (200 GB), Team 9 € (2 TB) y Business 14,50 € (5 TB); solo Business incluye inicio de sesión único.
        quote: |
          | Starter | €4.50 | 200 GB | No |
          | Team | €9.00 | 2 TB | No |
          | Business | €14.50 | 5 TB | Yes |
      - claim: |
          La facturación mensual es un 20 % más cara.
        quote: |
          Monthly billing costs 20% more.
answer: |
  Necesitáis **Business**, el único con inicio de sesión único. Con facturación anual pagaríais 12 usuarios × 14,50 € × 12 meses = **2.088 € al año**, sin IVA [s7be210].

  | Plan | Por usuario y mes | Espacio | Inicio de sesión único | Fuente |
  |---|---|---|---|---|
  | Starter | 4,50 € | 200 GB | No | [s7be210] |
  | Team | 9 € | 2 TB | No | [s7be210] |
  | Business | 14,50 € | 5 TB | Sí | [s7be210] |

  Pagar mes a mes sale un 20 % más caro: 2.088 € × 1,20 = 2.505,60 € al año [s7be210].
---
name: es-error-pool-conexiones
has: [code, units]
question: |
  Desde que pasé a Tessera 4.2 me sale "PoolTimeout: no connection available after 5000 ms" con 32 workers. ¿Por qué y cómo lo arreglo?
sources:
  - id: sc04d7e
    url: https://docs.tessera.example.org/4.2/pooling
    title: Connection pooling — Tessera 4.2 documentation
    text: |
      Every client keeps a pool of open connections. Changed in 4.2: the default pool_size was lowered from 50 to 10. When all connections are busy, a request waits for pool_timeout milliseconds (default 5000) and then raises PoolTimeout. Set pool_size to at least the number of workers that share the client, for example Client(dsn, pool_size=40). Idle connections are closed after 600 seconds, and each connection is recycled after 3600 seconds regardless of use. Versions before 3.8 opened a new connection for each request.
    notes:
      - claim: |
          En la 4.2, el valor predeterminado de pool_size bajó de 50 a 10.
        quote: |
          Changed in 4.2: the default pool_size was lowered from 50 to 10.
      - claim: |
          Si todas las conexiones están ocupadas, la petición espera pool_timeout (5000 ms por defecto) y lanza PoolTimeout.
        quote: |
          When all connections are busy, a request waits for pool_timeout milliseconds (default 5000) and then raises PoolTimeout.
      - claim: |
          pool_size debe ser al menos igual al número de workers que comparten el cliente.
        quote: |
          Set pool_size to at least the number of workers that share the client, for example Client(dsn, pool_size=40).
  - id: s19f5ab
    url: https://foro.example.net/t/pooltimeout-tras-actualizar/8812
    title: PoolTimeout tras actualizar - Foro de desarrollo
    text: |
      Nos pasó lo mismo la semana pasada con 3 réplicas y unas 900 peticiones por segundo. Subimos el tamaño del pool y el error desapareció al momento. Eso sí, cuidado con pasarse: el servidor acepta 100 conexiones por defecto, sumando las de todos los clientes. Nosotros tardamos 2 horas en darnos cuenta porque el panel solo refresca cada 15 minutos. Editado el 9 de mayo: seguimos sin incidencias en producción.
    notes:
      - claim: |
          Según un usuario del foro, el servidor acepta por defecto 100 conexiones entre todos los clientes.
        quote: |
          el servidor acepta 100 conexiones por defecto, sumando las de todos los clientes
answer: |
  Lo más probable es que el pool se te haya quedado pequeño: Tessera 4.2 redujo el `pool_size` predeterminado de 50 a 10 [sc04d7e]. Con todas las conexiones ocupadas, cada petición espera 5 segundos (5000 ms) y lanza `PoolTimeout` [sc04d7e].

  Súbelo, como mínimo, al número de workers que comparten el cliente, 32 en tu caso [sc04d7e]:

  ```python
  client = Client(dsn, pool_size=32)
  ```

  Si tienes varios clientes, vigila el total: un usuario de un foro advierte de que el servidor admite por defecto 100 conexiones entre todos [s19f5ab].
---
name: es-equipaje-mano-discrepancia
has: [units, dates]
question: |
  ¿Cuánto puede pesar la maleta de mano en Aerolitoral con la tarifa básica? ¿Y el carrito del bebé cuenta como bulto?
sources:
  - id: s5d2e88
    url: https://www.aerolitoral.example.com/es/equipaje-de-mano
    title: Equipaje de mano | Aerolitoral
    text: |
      Condiciones válidas para vuelos a partir del 01/06/2025. La tarifa Básica incluye una maleta de cabina de hasta 8 kg y 55 × 40 × 20 cm, ruedas y asas incluidas. La tarifa Flexible permite 12 kg y embarque prioritario. Las maletas que superen el límite viajarán en bodega con un cargo de 48 € en la puerta de embarque. Los líquidos deben ir en envases de 100 ml como máximo. Los mostradores cierran 45 minutos antes de la salida.
    notes:
      - claim: |
          Las condiciones rigen para vuelos desde el 01/06/2025; la tarifa Básica incluye una maleta de hasta 8 kg y 55 × 40 × 20 cm.
        quote: |
          Condiciones válidas para vuelos a partir del 01/06/2025. La tarifa Básica incluye una maleta de cabina de hasta 8 kg y 55 × 40 × 20 cm, ruedas y asas incluidas.
      - claim: |
          Pasarse del límite cuesta 48 € en la puerta.
        quote: |
          Las maletas que superen el límite viajarán en bodega con un cargo de 48 € en la puerta de embarque.
  - id: sa60b3f
    url: https://travel.example.net/guides/aerolitoral-cabin-bags
    title: Aerolitoral cabin bags explained
    text: |
      We have flown Aerolitoral 14 times in the past 3 years, mostly between the islands, and have never had a bag weighed. As of October 2023, Basic passengers may bring a 10 kg (22 lb) cabin bag. Seats are on the tight side, with a 29-inch pitch, and a coffee on board will set you back €3.20. Online check-in opens 36 hours before departure, and we recommend doing it early.
    notes:
      - claim: |
          Una guía de viajes dice que en octubre de 2023 el límite de la tarifa Básica era de 10 kg.
        quote: |
          As of October 2023, Basic passengers may bring a 10 kg (22 lb) cabin bag.
answer: |
  **Hasta 8 kg**, con unas medidas máximas de 55 × 40 × 20 cm, según las condiciones de la aerolínea para vuelos desde el 1 de junio de 2025 [s5d2e88]. Si te pasas, la maleta va a bodega y pagas 48 € en la puerta [s5d2e88].

  Una guía de viajes da otra cifra, 10 kg (22 libras), pero el dato es de octubre de 2023, anterior a esas condiciones [sa60b3f].

  Las notas no dicen si el carrito del bebé cuenta como bulto. [open]
---
name: es-fianza-alquiler-plazo
has: [quotation]
question: |
  Dejé el piso hace dos meses y el casero no me devuelve la fianza de 850 €. Dice que tiene que pintar. ¿Puede quedársela? ¿Qué dice exactamente la oficina de vivienda?
sources:
  - id: se81f06
    url: https://vivienda.example.org/guias/fianza
    title: La fianza del alquiler | Oficina de Vivienda
    text: |
      En el alquiler de vivienda la fianza equivale a una mensualidad; en locales, a dos. Pasado un mes desde la entrega de las llaves, la cantidad no devuelta genera el interés legal a favor del inquilino. El desgaste propio de un uso normal, incluida la pintura deslucida, no puede cargarse a la fianza. Sí pueden descontarse los daños acreditados y los recibos pendientes. Las reclamaciones de hasta 2.000 euros pueden presentarse sin abogado ni procurador. En 2024 esta oficina atendió 6.312 consultas, un 18 % de ellas sobre fianzas. Horario: de 9:00 a 14:00.
    notes:
      - claim: |
          El desgaste normal, incluida la pintura deslucida, no se puede descontar de la fianza; los daños acreditados y los recibos pendientes, sí.
        quote: |
          El desgaste propio de un uso normal, incluida la pintura deslucida, no puede cargarse a la fianza. Sí pueden descontarse los daños acreditados y los recibos pendientes.
      - claim: |
          Un mes después de entregar las llaves, la fianza no devuelta genera intereses.
        quote: |
          Pasado un mes desde la entrega de las llaves, la cantidad no devuelta genera el interés legal a favor del inquilino.
      - claim: |
          Hasta 2.000 euros se puede reclamar sin abogado ni procurador.
        quote: |
          Las reclamaciones de hasta 2.000 euros pueden presentarse sin abogado ni procurador.
answer: |
  **No, si solo se trata de desgaste normal.** La Oficina de Vivienda lo dice así: «El desgaste propio de un uso normal, incluida la pintura deslucida, no puede cargarse a la fianza» [se81f06]. Sí podría descontarte «los daños acreditados y los recibos pendientes» [se81f06].

  Además, pasado un mes desde la entrega de las llaves, lo que no te haya devuelto «genera el interés legal a favor del inquilino» [se81f06]. Como tus 850 € no llegan a los 2000 €, puedes reclamarlos sin abogado ni procurador [se81f06].

  Las notas no indican a cuánto asciende ese interés. [open]
---
name: es-pavo-horno-tiempo
has: [units, arithmetic]
question: |
  Tengo un pavo de 5 kg sin relleno. ¿A cuántos grados centígrados lo pongo y cuánto tiempo?
sources:
  - id: s2c7a59
    url: https://kitchen.example.com/roast-turkey
    title: Simple roast turkey
    text: |
      Serves 8 to 10. Take the bird out of the fridge 1 hour ahead and rub it with 4 tablespoons of soft butter and 2 teaspoons of salt. Roast an unstuffed turkey at 350°F for 30 minutes per kilogram. A stuffed bird needs about 45 minutes longer overall. It is done when the thickest part of the thigh reads 165°F (74°C). Rest it under foil for 25 minutes before carving. Leftovers keep for 3 days in the fridge or 2 months in the freezer.
    notes:
      - claim: |
          El pavo sin relleno se asa a 350 °F durante 30 minutos por kilo.
        quote: |
          Roast an unstuffed turkey at 350°F for 30 minutes per kilogram.
      - claim: |
          Está hecho cuando la parte más gruesa del muslo marca 74 °C.
        quote: |
          It is done when the thickest part of the thigh reads 165°F (74°C).
      - claim: |
          Debe reposar 25 minutos tapado con papel de aluminio antes de trincharlo.
        quote: |
          Rest it under foil for 25 minutes before carving.
answer: |
  Ásalo a **unos 177 °C durante 2 horas y media** [s2c7a59].

  - **Temperatura:** la receta indica 350 °F, es decir, (350 − 32) × 5/9 ≈ 177 °C [s2c7a59].
  - **Tiempo:** 5 kg × 30 min/kg = 150 minutos [s2c7a59].
  - **Punto:** está listo cuando la parte más gruesa del muslo alcanza los 74 °C [s2c7a59].
  - **Reposo:** déjalo 25 minutos cubierto con papel de aluminio antes de trincharlo [s2c7a59].
---
name: es-commit-actualizar-zipora
has: [draft, code, dates]
question: |
  Tenemos zipora 2.7.1 y nos ha saltado un aviso de seguridad. ¿A qué versión hay que subir? Dame el comando y escríbeme el mensaje de commit.
sources:
  - id: s90e4d2
    url: https://security.example.org/advisories/ZSA-2025-014
    title: "ZSA-2025-014: path traversal in zipora"
    text: |
      Published 2025-04-22. Advisory ZSA-2025-014 is rated High, with a CVSS score of 8.1. A crafted archive can make extractAll() write files outside the target directory. Versions 2.3.0 through 2.7.3 are affected; the fix is in 2.7.4. The 1.x line reached end of life in 2022 and was not examined. To upgrade, run npm install zipora@2.7.4; the release contains no API changes. The report reached us on 2025-03-30 and was confirmed within 48 hours. We thank the reporter for their patience.
    notes:
      - claim: |
          El aviso ZSA-2025-014, publicado el 2025-04-22, es de gravedad alta (CVSS 8.1).
        quote: |
          Published 2025-04-22. Advisory ZSA-2025-014 is rated High, with a CVSS score of 8.1.
      - claim: |
          Un archivo manipulado puede hacer que extractAll() escriba fuera del directorio de destino.
        quote: |
          A crafted archive can make extractAll() write files outside the target directory.
      - claim: |
          Afecta de la 2.3.0 a la 2.7.3 y se corrige en la 2.7.4.
        quote: |
          Versions 2.3.0 through 2.7.3 are affected; the fix is in 2.7.4.
      - claim: |
          Se actualiza con npm install zipora@2.7.4 y no hay cambios de API.
        quote: |
          To upgrade, run npm install zipora@2.7.4; the release contains no API changes.
answer: |
  Sube a la **2.7.4**: el fallo afecta desde la 2.3.0 hasta la 2.7.3, y la versión corregida no cambia la API [s90e4d2].

  ```sh
  npm install zipora@2.7.4
  ```

  Mensaje de commit:

  > fix(deps): actualizar zipora de 2.7.1 a 2.7.4
  >
  > Corrige ZSA-2025-014 (gravedad alta, CVSS 8,1), publicado el 22 de abril de 2025: un archivo manipulado podía hacer que `extractAll()` escribiera fuera del directorio de destino.
  >
  > Sin cambios en la API.
---
name: es-portatiles-comparativa
has: [table, units]
question: |
  ¿Qué portátil es mejor para viajar, el Brisa 14 o el Corvo Air 13? Me importan el peso, la batería y el precio.
sources:
  - id: s6f03b7
    url: https://analisis.example.com/portatiles/brisa-14
    title: Brisa 14, análisis a fondo
    text: |
      Hemos pasado tres semanas con el nuevo Brisa 14, en su configuración de 16 GB de memoria y 512 GB de almacenamiento. Pesa 1.240 gramos y cuesta 1.099 euros. En nuestra prueba de navegación, su batería de 68 Wh aguantó 15 horas y 30 minutos. La pantalla llega a 420 nits y se refresca a 90 Hz. El ventilador alcanza los 41 dB con carga sostenida, algo molesto en una biblioteca. Nota final: 8,4 sobre 10.
    notes:
      - claim: |
          El Brisa 14 pesa 1.240 gramos y cuesta 1.099 euros.
        quote: |
          Pesa 1.240 gramos y cuesta 1.099 euros.
      - claim: |
          Su batería de 68 Wh duró 15 horas y 30 minutos navegando.
        quote: |
          En nuestra prueba de navegación, su batería de 68 Wh aguantó 15 horas y 30 minutos.
  - id: sd47c10
    url: https://reviews.example.net/corvo-air-13
    title: "Corvo Air 13 review: featherweight"
    text: |
      The third generation of the Corvo Air is just 12.9 mm thick and feels almost hollow in the hand. It weighs 0.98 kg and sells for €1,349 in Europe. The 52 Wh battery lasted 11 hours in our video playback test. You get only 2 USB-C ports, and the 1080p webcam is merely adequate. The bundled 45 W charger brings it to 50% in 35 minutes, which softens the blow a little.
    notes:
      - claim: |
          El Corvo Air 13 pesa 0,98 kg y cuesta 1349 € en Europa.
        quote: |
          It weighs 0.98 kg and sells for €1,349 in Europe.
      - claim: |
          Su batería de 52 Wh duró 11 horas reproduciendo vídeo.
        quote: |
          The 52 Wh battery lasted 11 hours in our video playback test.
answer: |
  El **Brisa 14** gana en precio y capacidad de batería; el **Corvo Air 13**, en peso [s6f03b7] [sd47c10].

  | Modelo | Peso | Batería | Autonomía medida | Precio |
  |---|---|---|---|---|
  | Brisa 14 [s6f03b7] | 1,24 kg | 68 Wh | 15,5 h (navegación) | 1099 € |
  | Corvo Air 13 [sd47c10] | 980 g | 52 Wh | 11 h (vídeo) | 1349 € |

  Las autonomías salen de pruebas distintas, así que no son directamente comparables [s6f03b7] [sd47c10].
---
name: es-cafeina-diaria
has: [arithmetic]
question: |
  Me tomo 3 cafés de filtro y 2 latas de cola al día. ¿Me estoy pasando con la cafeína? Soy un hombre de 41 años, sano.
sources:
  - id: s0b8e63
    url: https://salud.example.org/nutricion/cafeina
    title: Cafeína, cuánta es demasiada
    text: |
      Para un adulto sano, hasta 400 mg de cafeína al día se consideran seguros. Durante el embarazo, el límite baja a 200 mg. Contenido aproximado por ración:

      - Café de filtro (taza de 200 ml): 90 mg
      - Refresco de cola (lata de 330 ml): 35 mg
      - Té negro (taza de 220 ml): 50 mg
      - Bebida energética (250 ml): 80 mg

      Conviene evitarla en las 6 horas previas a acostarse. Revisado por el comité científico en febrero de 2024.
    notes:
      - claim: |
          Hasta 400 mg diarios se consideran seguros en adultos sanos.
        quote: |
          Para un adulto sano, hasta 400 mg de cafeína al día se consideran seguros.
      - claim: |
          Una taza de café de filtro de 200 ml tiene unos 90 mg y una lata de cola de 330 ml, unos 35 mg.
        quote: |
          - Café de filtro (taza de 200 ml): 90 mg
          - Refresco de cola (lata de 330 ml): 35 mg
      - claim: |
          Se aconseja no tomar cafeína en las 6 horas anteriores a acostarse.
        quote: |
          Conviene evitarla en las 6 horas previas a acostarse.
answer: |
  **No.** Tomas unos 340 mg al día, por debajo de los 400 mg que se consideran seguros para un adulto sano [s0b8e63].

  - Café: 3 × 90 mg = 270 mg, con tazas de 200 ml [s0b8e63].
  - Cola: 2 × 35 mg = 70 mg [s0b8e63].
  - Total: 270 + 70 = 340 mg; te quedan 400 − 340 = 60 mg de margen, menos que otro café [s0b8e63].

  Procura no tomarla en las seis horas antes de acostarte [s0b8e63].
---
name: es-maraton-record-circuito
has: [dates]
question: |
  ¿Cuál es el récord femenino del Maratón de Puerto Albor y cuándo es la próxima edición?
sources:
  - id: sb3591d
    url: https://maraton.example.org/en/history
    title: Race history | Puerto Albor Marathon
    text: |
      First run in 1987 with just 412 starters, the race now draws a field of 18,500 from more than 60 countries. The women's course record is 2:21:47, set on November 12, 2023. The men's record of 2:05:58 has stood since 2019. The course is a single loop with 74 metres of total climb. The 39th edition starts at 8:30 a.m. on November 9, 2025. Runners have 6 hours to finish before the roads reopen.
    notes:
      - claim: |
          El récord femenino del circuito es 2:21:47, del 12 de noviembre de 2023.
        quote: |
          The women's course record is 2:21:47, set on November 12, 2023.
      - claim: |
          La edición 39 sale a las 8:30 del 9 de noviembre de 2025.
        quote: |
          The 39th edition starts at 8:30 a.m. on November 9, 2025.
answer: |
  El récord femenino es de **2 h 21 min 47 s** y se logró el 12 de noviembre de 2023 [sb3591d]. La próxima edición, la 39.ª, será el **9 de noviembre de 2025**, con salida a las 8:30 h [sb3591d].
---
name: es-fin-soporte-versiones
has: [table, dates]
question: |
  ¿Hasta cuándo tiene soporte cada versión de Faro Linux? Tenemos servidores con la 10 y no sé si podemos saltar directamente a la 12.
sources:
  - id: s48ac92
    url: https://farolinux.example.org/lifecycle
    title: Release lifecycle - Faro Linux
    text: |
      A new major release ships roughly every 24 months, with point releases each quarter.

      | Release | Full support ends | Security fixes end |
      |---|---|---|
      | 10 | 2024-06-30 | 2026-06-30 |
      | 11 | 2026-09-15 | 2028-09-15 |
      | 12 | 2028-10-31 | 2030-10-31 |

      In-place upgrades cannot skip a major release. The upgrade tool needs 6 GB of free space on the root partition. Release 9 was archived in 2024 and its mirrors are being removed. Support for 32-bit processors ended with release 8.
    notes:
      - claim: |
          Fin del soporte completo y de los parches de seguridad: versión 10, 2024-06-30 y 2026-06-30; versión 11, 2026-09-15 y 2028-09-15; versión 12, 2028-10-31 y 2030-10-31.
        quote: |
          | Release | Full support ends | Security fixes end |
          |---|---|---|
          | 10 | 2024-06-30 | 2026-06-30 |
          | 11 | 2026-09-15 | 2028-09-15 |
          | 12 | 2028-10-31 | 2030-10-31 |
      - claim: |
          Al actualizar sobre la instalación existente no se puede saltar una versión mayor.
        quote: |
          In-place upgrades cannot skip a major release.
      - claim: |
          La herramienta de actualización requiere 6 GB libres en la partición raíz.
        quote: |
          The upgrade tool needs 6 GB of free space on the root partition.
answer: |
  La 10 recibe parches de seguridad **hasta el 30 de junio de 2026**, y no podéis actualizarla directamente a la 12: hay que pasar por la 11 [s48ac92].

  | Versión | Fin del soporte completo | Fin de los parches de seguridad |
  |---|---|---|
  | 10 | 30/06/2024 | 30/06/2026 [s48ac92] |
  | 11 | 15/09/2026 | 15/09/2028 [s48ac92] |
  | 12 | 31/10/2028 | 31/10/2030 [s48ac92] |

  Antes de cada salto, comprobad que haya 6 GB libres en la partición raíz [s48ac92].
---
name: es-puente-reapertura
has: [quotation, dates]
question: |
  ¿Cuándo reabre el puente de la Alameda en Valdeloma y qué ha dicho la alcaldesa del sobrecoste?
sources:
  - id: sf1276a
    url: https://diario.example.com/local/2025/09/puente-alameda
    title: El puente de la Alameda reabrirá en diciembre
    text: |
      El puente de la Alameda reabrirá al tráfico el 15 de diciembre, según anunció ayer el Ayuntamiento de Valdeloma. La obra, adjudicada por 3,2 millones de euros, costará finalmente 4,1 millones. «Nos encontramos una estructura mucho más dañada de lo que decían los informes, y con la seguridad no se regatea», declaró la alcaldesa tras el pleno. Construido en 1964, el puente soportaba unos 22.000 vehículos diarios antes del cierre. Las líneas de autobús 4 y 17 mantendrán su desvío.
    notes:
      - claim: |
          El Ayuntamiento anuncia la reapertura al tráfico para el 15 de diciembre.
        quote: |
          El puente de la Alameda reabrirá al tráfico el 15 de diciembre, según anunció ayer el Ayuntamiento de Valdeloma.
      - claim: |
          El coste pasó de 3,2 a 4,1 millones de euros.
        quote: |
          La obra, adjudicada por 3,2 millones de euros, costará finalmente 4,1 millones.
      - claim: |
          La alcaldesa atribuye el sobrecoste a daños mayores de lo previsto.
        quote: |
          «Nos encontramos una estructura mucho más dañada de lo que decían los informes, y con la seguridad no se regatea», declaró la alcaldesa tras el pleno.
  - id: s83d0c5
    url: https://radio.example.net/noticias/puente-plazos
    title: La constructora enfría la fecha del puente
    text: |
      Los 46 operarios que trabajan en el puente de la Alameda han sustituido ya 28 de los 36 apoyos del tablero. Sin embargo, el jefe de obra considera la fecha municipal «muy optimista» y no prevé terminar antes de finales de enero. Los comerciantes de la zona calculan que sus ventas han caído un 27 % desde el cierre y han convocado una concentración para el próximo jueves a las 19:00.
    notes:
      - claim: |
          El jefe de obra ve muy optimista la fecha municipal y no espera acabar antes de finales de enero.
        quote: |
          el jefe de obra considera la fecha municipal «muy optimista» y no prevé terminar antes de finales de enero
answer: |
  El Ayuntamiento anuncia la reapertura para el **15 de diciembre** [sf1276a], pero el jefe de obra ve esa fecha «muy optimista» y no espera terminar antes de finales de enero [s83d0c5].

  El coste ha pasado de 3,2 a 4,1 millones de euros [sf1276a]. La alcaldesa lo justificó así: «Nos encontramos una estructura mucho más dañada de lo que decían los informes, y con la seguridad no se regatea» [sf1276a].
---
name: es-aviso-chat-mantenimiento
has: [draft, dates, units]
question: |
  Escríbeme un mensaje corto para el chat del equipo avisando del próximo mantenimiento de Cobralo. Estamos en Bogotá (UTC-5).
sources:
  - id: s27e9f4
    url: https://status.cobralo.example.com/maintenance/2291
    title: Scheduled database maintenance - Cobralo Status
    text: |
      Posted August 4, 2025. We will carry out database maintenance on Saturday, August 23, 2025, from 06:00 to 07:30 UTC. During the window, the payments API will return HTTP 503 and the dashboard will be read-only. Webhooks will be queued and delivered within 2 hours after the window closes. The sandbox environment was migrated on July 26 and is not affected. Our uptime over the last 90 days stands at 99.97%.
    notes:
      - claim: |
          El mantenimiento será el sábado 23 de agosto de 2025, de 06:00 a 07:30 UTC.
        quote: |
          We will carry out database maintenance on Saturday, August 23, 2025, from 06:00 to 07:30 UTC.
      - claim: |
          La API de pagos devolverá HTTP 503 y el panel quedará en solo lectura.
        quote: |
          During the window, the payments API will return HTTP 503 and the dashboard will be read-only.
      - claim: |
          Los webhooks quedarán en cola y se entregarán en las 2 horas siguientes.
        quote: |
          Webhooks will be queued and delivered within 2 hours after the window closes.
answer: |
  > Hola, equipo. Cobralo estará en mantenimiento el **sábado 23 de agosto, de 1:00 a 2:30 a. m.** (hora de Bogotá). Durante esa hora y media, la API de pagos responderá con error 503 y el panel quedará en solo lectura. Los webhooks se quedarán en cola y llegarán, como mucho, 2 horas después de que termine. Por favor, no programen cobros en esa franja.

  La ventana oficial va de 06:00 a 07:30 UTC; para Bogotá, 06:00 − 5 h = 01:00 y 07:30 − 5 h = 02:30 [s27e9f4].
---
name: es-error-413-subidas
has: [code, quotation]
question: |
  Al subir un vídeo de 180 MB a través de Portico me devuelve «413 Request Entity Too Large». ¿Qué tengo que tocar?
sources:
  - id: s6a4b1e
    url: https://portico.example.org/docs/limits
    title: Request limits | Portico proxy
    text: |
      Portico rejects request bodies larger than max_body_size with status 413; the default is 8 MB. To raise it, add a line such as max_body_size = "256MB" to the [http] section of portico.toml, then run portico reload. Setting the value to 0 disables the check and is not recommended on public servers. Request headers are limited separately to 16 KB. Since version 1.14, bodies above 512 KB are buffered to disk rather than held in memory. The read timeout defaults to 60 seconds.
    notes:
      - claim: |
          Portico responde 413 cuando el cuerpo supera max_body_size, que por defecto es de 8 MB.
        quote: |
          Portico rejects request bodies larger than max_body_size with status 413; the default is 8 MB.
      - claim: |
          Se sube con max_body_size = "256MB" en la sección [http] de portico.toml y ejecutando portico reload.
        quote: |
          To raise it, add a line such as max_body_size = "256MB" to the [http] section of portico.toml, then run portico reload.
      - claim: |
          El valor 0 desactiva la comprobación y se desaconseja en servidores públicos.
        quote: |
          Setting the value to 0 disables the check and is not recommended on public servers.
answer: |
  Sube `max_body_size`: por defecto es de 8 MB, y tu vídeo de 180 MB lo supera; de ahí el «413 Request Entity Too Large» [s6a4b1e]. Añade esto a `portico.toml` [s6a4b1e]:

  ```toml
  [http]
  max_body_size = "256MB"
  ```

  Después, recarga la configuración [s6a4b1e]:

  ```sh
  portico reload
  ```

  El valor `0` elimina el límite, pero la documentación avisa de que «is not recommended on public servers», es decir, lo desaconseja en servidores públicos [s6a4b1e].
---
name: es-exoplaneta-habitable
has: [list, units]
question: |
  ¿Qué se sabe del exoplaneta Velora-7 c? ¿Es verdad que han encontrado agua?
sources:
  - id: s9c15d8
    url: https://observatory.example.org/news/velora-7c
    title: A temperate super-Earth around Velora-7
    text: |
      Using 212 nights of data, a team from 9 institutes has characterised the second planet of a quiet red dwarf. Velora-7 c lies 38.6 light-years away and completes an orbit every 27.4 days. It has 1.4 times the radius and 3.1 times the mass of Earth, with an equilibrium temperature of 262 K (−11 °C). The spectrum shows a hint of water vapour at 2.3 sigma, well short of a detection. A further 40 hours of telescope time have been awarded for 2026.
    notes:
      - claim: |
          Velora-7 c está a 38,6 años luz y completa una órbita cada 27,4 días.
        quote: |
          Velora-7 c lies 38.6 light-years away and completes an orbit every 27.4 days.
      - claim: |
          Tiene 1,4 veces el radio y 3,1 veces la masa de la Tierra, y una temperatura de equilibrio de 262 K (−11 °C).
        quote: |
          It has 1.4 times the radius and 3.1 times the mass of Earth, with an equilibrium temperature of 262 K (−11 °C).
      - claim: |
          Hay un indicio de vapor de agua de 2,3 sigmas, lejos de ser una detección.
        quote: |
          The spectrum shows a hint of water vapour at 2.3 sigma, well short of a detection.
  - id: s51fa37
    url: https://curiosidades.example.com/ciencia/planeta-con-oceanos
    title: Hallan agua en un planeta vecino
    text: |
      La noticia ha dado la vuelta al mundo en menos de 24 horas. Los astrónomos han confirmado la presencia de agua en Velora-7 c, un mundo que podría estar cubierto de océanos. Ya se conocen más de 5.800 planetas fuera del sistema solar, pero pocos despiertan tanta ilusión como este. Eso sí, no hagas las maletas: con las naves actuales tardaríamos unos 680.000 años en llegar. Te contamos las 7 claves del hallazgo.
    notes:
      - claim: |
          Un sitio de divulgación afirma que el agua está confirmada.
        quote: |
          Los astrónomos han confirmado la presencia de agua en Velora-7 c
answer: |
  **El agua no está confirmada.** El observatorio solo informa de un indicio de vapor de agua de 2,3 sigmas, lejos de una detección [s9c15d8]. Un sitio de divulgación lo contradice y la da por confirmada [s51fa37].

  Lo que sí se sabe:

  - Está a 38,6 años luz [s9c15d8].
  - Su año dura 27,4 días [s9c15d8].
  - Tiene 1,4 veces el radio de la Tierra y 3,1 veces su masa [s9c15d8].
  - Su temperatura de equilibrio es de 11 grados bajo cero (262 K) [s9c15d8].
---
name: es-abono-tren-compensa
has: [table, arithmetic]
question: |
  Voy a la oficina 9 días al mes en el tren regional, ida y vuelta, de Sotomar a Valdeloma. ¿Me compensa el abono mensual?
sources:
  - id: sae7402
    url: https://trenes.example.com/tarifas/sotomar-valdeloma
    title: Tarifas Sotomar–Valdeloma | Trenes del Litoral
    text: |
      El trayecto, de 47 km, dura 38 minutos y cuenta con 22 salidas en días laborables. Tarifas vigentes desde el 1 de febrero de 2025: el billete sencillo cuesta 4,35 €; el bono de 10 viajes, 31,50 €, y el abono mensual con viajes ilimitados, 68 €. Los viajes del bono pueden usarse durante 90 días desde la compra. Los menores de 6 años viajan gratis y las familias numerosas tienen un 20 % de descuento. Viajar sin billete se sanciona con 100 €.
    notes:
      - claim: |
          El sencillo cuesta 4,35 €, el bono de 10 viajes 31,50 € y el abono mensual ilimitado 68 €.
        quote: |
          el billete sencillo cuesta 4,35 €; el bono de 10 viajes, 31,50 €, y el abono mensual con viajes ilimitados, 68 €
      - claim: |
          El bono caduca a los 90 días de la compra.
        quote: |
          Los viajes del bono pueden usarse durante 90 días desde la compra.
answer: |
  **No: te sale mejor el bono de 10 viajes.** Haces 9 × 2 = 18 viajes al mes, que cuestan [sae7402]:

  | Título | Precio | Coste al mes |
  |---|---|---|
  | Billete sencillo | 4,35 € | 18 × 4,35 € = 78,30 € [sae7402] |
  | Abono mensual | 68 € | 68 € [sae7402] |
  | Bono de 10 viajes | 31,50 € ÷ 10 = 3,15 € por viaje | 18 × 3,15 € = **56,70 €** [sae7402] |

  Frente al abono, ahorras 68 − 56,70 = 11,30 € al mes. Los viajes que te sobren no se pierden al acabar el mes, porque el bono vale 90 días [sae7402]. El abono compensaría a partir de 22 viajes mensuales (68 ÷ 3,15 ≈ 21,6) [sae7402].
---
name: es-incidencia-exportar-csv
has: [draft, quotation]
question: |
  En Tablero 5.3.0 (Windows 11), al exportar a CSV las eñes salen como "Ã±" en Excel. Con la 5.2.6 iba bien. ¿Es un cambio intencionado? Redáctame una incidencia para el proyecto.
sources:
  - id: s34d6b9
    url: https://tablero.example.org/changelog
    title: Changelog - Tablero
    text: |
      5.3.0 (2025-05-13)

      - CSV exports are now written as UTF-8 without a byte order mark (#1874).
      - Charts render up to 40% faster on sheets with more than 50,000 rows.
      - The minimum supported macOS version is now 13.

      5.2.6 (2025-03-27)

      - Fixed a crash when pasting more than 256 columns (#1791).
      - Updated 11 translations, with thanks to everyone who took part in the spring localisation sprint.
    notes:
      - claim: |
          Desde la 5.3.0, los CSV se exportan en UTF-8 sin marca de orden de bytes (BOM), cambio #1874.
        quote: |
          5.3.0 (2025-05-13)

          - CSV exports are now written as UTF-8 without a byte order mark (#1874).
  - id: s7708ce
    url: https://ofimatica.example.net/excel-csv-acentos
    title: Por qué Excel estropea los acentos de tus CSV
    text: |
      Es una de las 10 consultas que más recibimos. Si un CSV en UTF-8 no lleva BOM, Excel para Windows lo abre con la codificación regional y deforma las tildes y las eñes. La marca ocupa solo 3 bytes al principio del archivo. Para evitarlo, importa el archivo desde la pestaña Datos y elige UTF-8 como origen. Lo hemos comprobado en las ediciones de 2016, 2019 y 2021, y se resuelve en menos de 2 minutos.
    notes:
      - claim: |
          Excel para Windows deforma tildes y eñes si el CSV en UTF-8 no lleva BOM.
        quote: |
          Si un CSV en UTF-8 no lleva BOM, Excel para Windows lo abre con la codificación regional y deforma las tildes y las eñes.
      - claim: |
          Se evita importando desde la pestaña Datos con UTF-8 como origen.
        quote: |
          importa el archivo desde la pestaña Datos y elige UTF-8 como origen
answer: |
  El cambio de formato sí es intencionado: desde la 5.3.0, los CSV se escriben en «UTF-8 without a byte order mark», o sea, sin BOM [s34d6b9]. Sin esa marca, Excel para Windows deforma las tildes y las eñes [s7708ce].

  Texto para la incidencia:

  > **Los CSV exportados con la 5.3.0 muestran mal las eñes en Excel**
  >
  > **Entorno:** Tablero 5.3.0, Windows 11. Con la 5.2.6 no ocurría.
  >
  > **Pasos para reproducirlo:**
  > 1. Crear una hoja con la palabra «año».
  > 2. Exportarla a CSV.
  > 3. Abrir el archivo en Excel.
  >
  > **Resultado:** aparece «Ã±» en lugar de «ñ».
  >
  > **Causa probable:** el cambio #1874, que eliminó el BOM.
  >
  > **Propuesta:** añadir una opción para exportar con BOM.

  Mientras tanto, importa el archivo desde la pestaña Datos y elige UTF-8 como origen [s7708ce].
---
name: es-licencia-tipografia
has: [quotation]
question: |
  ¿Puedo incluir la tipografía Almendra Sans en una app de pago? Necesito las palabras exactas de la licencia para el departamento jurídico.
sources:
  - id: sc9e035
    url: https://fonts.example.com/almendra-sans/license
    title: Almendra Sans License, version 2.1
    text: |
      This agreement replaces all versions issued before March 2022. Section 3. You may embed the Font in commercial applications, provided that the copyright notice is included in the application's documentation or credits. Section 4. The Font may not be sold on its own, whether modified or unmodified. Section 5. Modified versions must be given a different name. Section 8. Your rights end if you fail to remedy a breach within 45 days of notice. The family comprises 18 styles and 1,140 glyphs.
    notes:
      - claim: |
          La sección 3 permite incrustar la fuente en aplicaciones comerciales si se incluye el aviso de derechos de autor.
        quote: |
          Section 3. You may embed the Font in commercial applications, provided that the copyright notice is included in the application's documentation or credits.
      - claim: |
          La sección 4 prohíbe vender la fuente por separado.
        quote: |
          Section 4. The Font may not be sold on its own, whether modified or unmodified.
      - claim: |
          Según la sección 8, los derechos se extinguen si no se subsana un incumplimiento en 45 días desde el aviso.
        quote: |
          Section 8. Your rights end if you fail to remedy a breach within 45 days of notice.
answer: |
  **Sí**, siempre que incluyas el aviso de derechos de autor en la documentación o en los créditos de la app. La sección 3 dice [sc9e035]:

  > You may embed the Font in commercial applications, provided that the copyright notice is included in the application's documentation or credits. [sc9e035]

  Lo que no puedes hacer es venderla por separado: “The Font may not be sold on its own, whether modified or unmodified” (sección 4) [sc9e035]. Si incumples la licencia y no lo subsanas en 45 días desde el aviso, pierdes los derechos de uso (sección 8) [sc9e035].
---
name: es-coche-electrico-autonomia
has: [units, arithmetic]
question: |
  ¿Qué autonomía real tiene el Lince E2 en autopista, en kilómetros? ¿Y cuánto me costaría una carga completa en casa pagando 0,13 €/kWh?
sources:
  - id: s15b7fa
    url: https://motors.example.net/tests/lince-e2-range
    title: Lince E2 motorway range test
    text: |
      Our test car was the 204 hp single-motor version on 19-inch wheels, priced at £36,495. At a steady 70 mph it covered 215 miles on a full charge, against an official figure of 280 miles. The battery has a usable capacity of 64 kWh. Charging at home adds about 10% in losses. On a rapid charger we saw a peak of 135 kW, and the stop took 29 minutes. The outside temperature was 14°C throughout.
    notes:
      - claim: |
          A 70 mph constantes recorrió 215 millas, frente a las 280 oficiales.
        quote: |
          At a steady 70 mph it covered 215 miles on a full charge, against an official figure of 280 miles.
      - claim: |
          La batería tiene 64 kWh útiles.
        quote: |
          The battery has a usable capacity of 64 kWh.
      - claim: |
          La carga doméstica añade en torno a un 10 % de pérdidas.
        quote: |
          Charging at home adds about 10% in losses.
answer: |
  **Unos 346 km en autopista, y unos 9,15 € por carga** [s15b7fa].

  En una prueba a 70 mph constantes (unos 113 km/h) recorrió 215 millas: 215 × 1,609 ≈ 346 km. La cifra oficial es de 280 millas, unos 451 km [s15b7fa].

  La batería tiene 64 kWh útiles y cargar en casa añade alrededor de un 10 % de pérdidas, así que consumirías 64 × 1,10 = 70,4 kWh. A tu precio, 70,4 kWh × 0,13 €/kWh ≈ 9,15 € [s15b7fa].
---
name: es-visado-electronico-requisitos
has: [list]
question: |
  Soy mexicana y quiero ir 3 semanas de turismo a las Islas Marenda. ¿Necesito visa? ¿Qué me piden, cuánto tarda y exigen alguna vacuna?
sources:
  - id: sd82c61
    url: https://immigration.marenda.example.org/evisa
    title: Tourist eVisa | Marenda Immigration Service
    text: |
      Citizens of Mexico, Colombia and Peru need an eVisa, which allows a stay of up to 60 days. Applicants must hold a passport valid for 6 months beyond arrival, a return ticket, and proof of funds of at least US$1,500. The fee is US$52 and is not refundable. Most applications are decided within 5 working days. Business visitors should use form B-12 instead. Overstaying is fined at US$25 per day. Our 4 service centres are closed on public holidays.
    notes:
      - claim: |
          Los ciudadanos de México necesitan una visa electrónica, válida para estancias de hasta 60 días.
        quote: |
          Citizens of Mexico, Colombia and Peru need an eVisa, which allows a stay of up to 60 days.
      - claim: |
          Piden pasaporte con 6 meses de vigencia desde la llegada, boleto de regreso y fondos de al menos 1,500 dólares.
        quote: |
          Applicants must hold a passport valid for 6 months beyond arrival, a return ticket, and proof of funds of at least US$1,500.
      - claim: |
          Cuesta 52 dólares, no reembolsables, y suele resolverse en 5 días hábiles.
        quote: |
          The fee is US$52 and is not refundable. Most applications are decided within 5 working days.
  - id: s0e39a4
    url: https://mochileros.example.com/marenda-consejos
    title: Lo que me hubiera gustado saber antes de ir a Marenda
    text: |
      Estuvimos 16 días y recorrimos 4 de las islas en ferri, gastando unos 900 pesos diarios por persona en hospedaje. Mi primer consejo es que no dejen el trámite para el final: en julio mi visa tardó 12 días hábiles en llegar. El segundo es que lleven efectivo, porque fuera de la capital solo vimos 2 cajeros. El vuelo, con escala, dura unas 19 horas, pero vale muchísimo la pena.
    notes:
      - claim: |
          Una viajera cuenta que en julio su visa tardó 12 días hábiles.
        quote: |
          en julio mi visa tardó 12 días hábiles en llegar
answer: |
  **Sí, necesitas una visa electrónica.** Permite estancias de hasta 60 días, así que cubre tus tres semanas [sd82c61]. Te piden:

  1. Pasaporte con seis meses de vigencia a partir de la llegada [sd82c61].
  2. Boleto de regreso [sd82c61].
  3. Comprobante de fondos por al menos 1,500 dólares [sd82c61].
  4. El pago de 52 dólares, no reembolsables [sd82c61].

  Según el servicio de inmigración, la mayoría de las solicitudes se resuelve en 5 días hábiles [sd82c61], aunque una viajera cuenta que la suya tardó 12 en julio [s0e39a4].

  Las notas no dicen nada sobre vacunas. [open]
---
name: es-api-limite-peticiones
has: [code, arithmetic, units]
question: |
  Tengo que geocodificar 45.000 direcciones con la API de Mapaly en el plan gratuito y me da "429 Too Many Requests". ¿Cuál es la forma más rápida sin saltarme el límite?
sources:
  - id: s62f8d0
    url: https://developers.mapaly.example.com/rate-limits
    title: Rate limits and batching | Mapaly Developers
    text: |
      The Free plan allows 6 requests per minute; further requests receive a 429 response with a Retry-After header. The Pro plan, at $79 a month, raises this to 600. The batch method accepts up to 50 addresses and counts as a single request. In the Python SDK, call client.geocode_batch(addresses), which returns a list of results. Results may be cached for 30 days. Version 1 of the API was switched off on January 31, 2024.
    notes:
      - claim: |
          El plan gratuito permite 6 peticiones por minuto; las demás reciben un 429 con la cabecera Retry-After.
        quote: |
          The Free plan allows 6 requests per minute; further requests receive a 429 response with a Retry-After header.
      - claim: |
          El método por lotes admite hasta 50 direcciones y cuenta como una sola petición.
        quote: |
          The batch method accepts up to 50 addresses and counts as a single request.
      - claim: |
          En Python se usa client.geocode_batch(addresses), que devuelve una lista.
        quote: |
          In the Python SDK, call client.geocode_batch(addresses), which returns a list of results.
answer: |
  **Envíalas por lotes.** Cada lote admite hasta 50 direcciones y cuenta como una sola de las 6 peticiones por minuto del plan gratuito [s62f8d0].

  Son 45 000 ÷ 50 = 900 peticiones, que llevan 900 ÷ 6 = 150 minutos (2,5 horas). Deja 60 ÷ 6 = 10 segundos entre una y otra [s62f8d0]:

  ```python
  import time

  resultados = []
  for i in range(0, len(direcciones), 50):
      resultados += client.geocode_batch(direcciones[i:i + 50])
      time.sleep(10)
  ```

  Si aun así recibes un 429, consulta la cabecera `Retry-After` de la respuesta [s62f8d0].
---
name: es-museo-entrada-gratis
has: []
question: |
  ¿Cuándo se entra gratis al Museo del Mar de Sotomar?
sources:
  - id: sb7d143
    url: https://museodelmar.example.org/visita
    title: Planifica tu visita | Museo del Mar de Sotomar
    text: |
      Abrimos de martes a domingo, de 10:00 a 20:00, y cerramos el 1 de enero y el 25 de diciembre. La entrada general cuesta 9,50 € y la reducida, 5 €. El acceso es gratuito los miércoles de 17:00 a 20:00 y, a cualquier hora, para los menores de 14 años. En la franja gratuita es obligatorio reservar. La colección reúne 3.400 piezas repartidas en 11 salas, y la visita dura unos 90 minutos.
    notes:
      - claim: |
          Es gratis los miércoles de 17:00 a 20:00, y siempre para los menores de 14 años.
        quote: |
          El acceso es gratuito los miércoles de 17:00 a 20:00 y, a cualquier hora, para los menores de 14 años.
      - claim: |
          Hay que reservar para la franja gratuita.
        quote: |
          En la franja gratuita es obligatorio reservar.
answer: |
  **Los miércoles, de 5 a 8 de la tarde**, aunque para esa franja es obligatorio reservar [sb7d143]. Los menores de 14 años entran gratis a cualquier hora y cualquier día de apertura [sb7d143].
---
name: es-estudio-siesta-memoria
has: [quotation]
question: |
  He leído que un estudio demuestra que la siesta mejora la memoria un 40 %. ¿Es cierto? ¿Qué dicen los autores?
sources:
  - id: s4e60ab
    url: https://journal.example.org/articles/nap-recall-trial
    title: "Afternoon naps and word recall: a randomised trial"
    text: |
      We randomly assigned 184 university students to a 25-minute nap or to quiet rest. One hour later, the nap group recalled 12% more word pairs than controls (95% CI 4% to 20%). No difference remained after 7 days. Mean age was 21.3 years and 58% of participants were women. The benefit was modest and short-lived, and should not be generalised to older adults. Data were collected at 2 campuses between February and June 2024.
    notes:
      - claim: |
          El ensayo asignó al azar a 184 universitarios a una siesta de 25 minutos o a descanso tranquilo.
        quote: |
          We randomly assigned 184 university students to a 25-minute nap or to quiet rest.
      - claim: |
          Una hora después, el grupo de siesta recordó un 12 % más de pares de palabras (IC del 95 %: del 4 % al 20 %); a los 7 días no había diferencia.
        quote: |
          One hour later, the nap group recalled 12% more word pairs than controls (95% CI 4% to 20%). No difference remained after 7 days.
      - claim: |
          Los autores califican el beneficio de modesto y pasajero, y no generalizable a personas mayores.
        quote: |
          The benefit was modest and short-lived, and should not be generalised to older adults.
answer: |
  **No según este ensayo: la mejora fue del 12 %, no del 40 %**, y al cabo de una semana había desaparecido [s4e60ab].

  Participaron 184 universitarios, asignados al azar a una siesta de 25 minutos o a descansar tranquilamente. Una hora después, los de la siesta recordaban más pares de palabras, con un intervalo de confianza del 95 % de entre el 4 y el 20 % [s4e60ab].

  Los autores describen el beneficio como "modest and short-lived" (modesto y pasajero) y advierten de que "should not be generalised to older adults", es decir, que no debe extrapolarse a personas mayores [s4e60ab].

  Las notas no aclaran de dónde sale el 40 % que leíste. [open]
---
name: es-depositos-comparacion
has: [table, arithmetic]
question: |
  Quiero meter 15.000 € en un depósito a un año. ¿Dónde gano más, en Banco Almar o en Caja Robledo? ¿Y si tengo que sacarlo antes?
sources:
  - id: s8f2b76
    url: https://www.bancoalmar.example.com/depositos
    title: Depósito Sereno | Banco Almar
    text: |
      Haz crecer tus ahorros sin sobresaltos. El Depósito Sereno a 12 meses ofrece un 2,60 % TAE, con pago de intereses al vencimiento, desde 5.000 €. También puedes contratarlo a 6 meses al 2,10 % TAE. No admite cancelación anticipada. Los intereses están sujetos a una retención fiscal del 19 %. Oferta válida hasta el 30 de septiembre de 2025 o hasta alcanzar los 80 millones de euros captados. Indicador de riesgo: 1/6.
    notes:
      - claim: |
          Banco Almar paga un 2,60 % TAE a 12 meses, desde 5.000 €.
        quote: |
          El Depósito Sereno a 12 meses ofrece un 2,60 % TAE, con pago de intereses al vencimiento, desde 5.000 €.
      - claim: |
          No se puede cancelar antes de tiempo.
        quote: |
          No admite cancelación anticipada.
  - id: s1d94ec
    url: https://www.cajarobledo.example.net/ahorro/plazo-fijo
    title: Plazo fijo | Caja Robledo
    text: |
      Llevamos desde 1952 cuidando del ahorro de nuestros socios. Nuestro plazo fijo a un año rinde un 2,35 % TAE a partir de 3.000 €. Puedes recuperar tu dinero cuando quieras; en ese caso, la rentabilidad baja al 0,50 % TAE. El importe máximo es de 150.000 € por titular. Contrátalo en cualquiera de nuestras 87 oficinas o desde la aplicación, en menos de 5 minutos y sin domiciliar la nómina.
    notes:
      - claim: |
          Caja Robledo paga un 2,35 % TAE a un año, desde 3.000 €.
        quote: |
          Nuestro plazo fijo a un año rinde un 2,35 % TAE a partir de 3.000 €.
      - claim: |
          Se puede cancelar en cualquier momento, pero la rentabilidad baja al 0,50 % TAE.
        quote: |
          Puedes recuperar tu dinero cuando quieras; en ese caso, la rentabilidad baja al 0,50 % TAE.
answer: |
  **Ganas más en Banco Almar**: 390 € − 352,50 € = 37,50 € brutos de diferencia. Pero solo Caja Robledo te deja sacar el dinero antes [s8f2b76] [s1d94ec].

  | Entidad | Intereses brutos en un año | Mínimo | Cancelación anticipada |
  |---|---|---|---|
  | Banco Almar | 15.000 € × 2,60 % = 390 € | 5.000 € | No se permite [s8f2b76] |
  | Caja Robledo | 15.000 € × 2,35 % = 352,50 € | 3.000 € | Sí, pero baja al 0,5 % TAE [s1d94ec] |
---
name: es-reclamacion-vuelo-retraso
has: [draft, arithmetic, dates]
question: |
  Mi vuelo AL2317 de Aerolitoral del 18/07/2025 (1.760 km) llegó con 4 horas y 10 minutos de retraso por una avería. Éramos 3. ¿Cuánto nos corresponde? Hazme la reclamación.
sources:
  - id: s73c5e1
    url: https://consumo.example.org/viajes/retrasos-aereos
    title: Retrasos aéreos, tus derechos | Portal de Consumo
    text: |
      El Reglamento (CE) 261/2004 da derecho a compensación cuando se llega al destino con 3 horas o más de retraso. La cuantía por pasajero es de 250 € hasta 1.500 km, de 400 € entre 1.500 y 3.500 km y de 600 € en el resto. Las averías técnicas ordinarias no se consideran circunstancias extraordinarias y no eximen del pago. Si la compañía no responde en un mes, puedes acudir a la autoridad de aviación. El año pasado se tramitaron 31.200 reclamaciones y el 54 % se resolvió a favor del viajero.
    notes:
      - claim: |
          El Reglamento (CE) 261/2004 prevé compensación a partir de 3 horas de retraso en la llegada.
        quote: |
          El Reglamento (CE) 261/2004 da derecho a compensación cuando se llega al destino con 3 horas o más de retraso.
      - claim: |
          Corresponden 400 € por pasajero en vuelos de entre 1.500 y 3.500 km.
        quote: |
          La cuantía por pasajero es de 250 € hasta 1.500 km, de 400 € entre 1.500 y 3.500 km y de 600 € en el resto.
      - claim: |
          Una avería ordinaria no libra a la aerolínea de pagar.
        quote: |
          Las averías técnicas ordinarias no se consideran circunstancias extraordinarias y no eximen del pago.
      - claim: |
          Si no hay respuesta en un mes, se puede acudir a la autoridad de aviación.
        quote: |
          Si la compañía no responde en un mes, puedes acudir a la autoridad de aviación.
answer: |
  Os corresponden **3 × 400 € = 1.200 €**, porque el retraso superó las 3 horas y el vuelo está entre 1.500 y 3.500 km [s73c5e1]. Una avería ordinaria no exime a la aerolínea de pagar [s73c5e1].

  Puedes enviar este texto:

  > **Asunto:** Reclamación por retraso del vuelo AL2317
  >
  > Estimados señores:
  >
  > El 18 de julio de 2025 viajé con otras dos personas en el vuelo AL2317, de 1.760 km, que llegó a su destino con 4 horas y 10 minutos de retraso a causa de una avería.
  >
  > Conforme al Reglamento (CE) 261/2004, solicito una compensación de 400 € por pasajero, 1.200 € en total, mediante transferencia a la cuenta [IBAN]. Les recuerdo que las averías técnicas ordinarias no constituyen circunstancias extraordinarias.
  >
  > Si no recibo respuesta en el plazo de un mes, acudiré a la autoridad de aviación.
  >
  > Atentamente,
  > [Nombre y localizador de la reserva]
---
name: es-copias-retencion
has: [code, list]
question: |
  ¿Cómo le digo a Arcon que conserve solo 7 copias diarias y 4 semanales? Me da miedo borrar algo sin querer.
sources:
  - id: sf5a028
    url: https://arcon.example.org/es/manual/retencion
    title: Políticas de retención | Manual de Arcon
    text: |
      La orden arcon prune acepta --keep-daily N y --keep-weekly N, disponibles desde la versión 1.8. Con --dry-run se muestra qué copias se eliminarían, sin tocar ninguna. Las copias eliminadas permanecen 72 horas en la papelera y pueden recuperarse con arcon undelete. Las que llevan la etiqueta pinned nunca se eliminan. En un repositorio de 500 GB, la limpieza suele tardar unos 12 minutos y utiliza hasta 2 GB de memoria. Las semanas empiezan en lunes.
    notes:
      - claim: |
          arcon prune admite --keep-daily y --keep-weekly desde la versión 1.8.
        quote: |
          La orden arcon prune acepta --keep-daily N y --keep-weekly N, disponibles desde la versión 1.8.
      - claim: |
          --dry-run muestra lo que se borraría sin borrar nada.
        quote: |
          Con --dry-run se muestra qué copias se eliminarían, sin tocar ninguna.
      - claim: |
          Lo eliminado queda 72 horas en la papelera y se recupera con arcon undelete.
        quote: |
          Las copias eliminadas permanecen 72 horas en la papelera y pueden recuperarse con arcon undelete.
      - claim: |
          Las copias con la etiqueta pinned nunca se eliminan.
        quote: |
          Las que llevan la etiqueta pinned nunca se eliminan.
answer: |
  Usa `arcon prune` (versión 1.8 o posterior), primero con `--dry-run` para ver qué borraría sin tocar nada [sf5a028]:

  ```sh
  arcon prune --keep-daily 7 --keep-weekly 4 --dry-run
  ```

  Si la lista te cuadra, repite la orden sin `--dry-run` [sf5a028]. Tienes otras dos protecciones:

  - Lo borrado se queda 72 horas (3 días) en la papelera y se recupera con `arcon undelete` [sf5a028].
  - Las copias con la etiqueta `pinned` nunca se eliminan [sf5a028].
