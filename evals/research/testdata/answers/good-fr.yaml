name: fr-retour-casque-courriel
has: [draft, dates]
question: |
  J'ai reçu un casque Sonelle H3 le 4 mars 2025 (commande n° 77412, 149,90 €) et je veux le renvoyer. Quel est le délai, qui paie le retour, et peux-tu me rédiger le mail au service client ?
sources:
  - id: s4f1a01
    url: https://boutique.example.com/aide/retours
    title: Retours et remboursements | Sonelle
    text: |
      Vous avez changé d'avis ? Vous disposez de 30 jours à compter de la réception pour nous retourner un article dans son emballage d'origine. Les écouteurs intra-auriculaires descellés ne sont pas repris. Des frais de retour de 4,95 € sont déduits du remboursement, sauf en cas de produit défectueux. Pour obtenir votre étiquette, écrivez au service client en indiquant votre numéro de commande. Le remboursement intervient sous 14 jours après l'arrivée du colis dans notre entrepôt. Nos conseillers répondent du lundi au vendredi, de 9 h à 18 h. Livraison offerte dès 60 €.
    notes:
      - claim: |
          Le retour est possible pendant 30 jours après réception, dans l'emballage d'origine.
        quote: |
          Vous disposez de 30 jours à compter de la réception pour nous retourner un article dans son emballage d'origine.
      - claim: |
          Des frais de 4,95 € sont retenus, sauf si le produit est défectueux.
        quote: |
          Des frais de retour de 4,95 € sont déduits du remboursement, sauf en cas de produit défectueux.
      - claim: |
          L'étiquette se demande au service client avec le numéro de commande ; le remboursement suit sous 14 jours après l'arrivée du colis.
        quote: |
          Pour obtenir votre étiquette, écrivez au service client en indiquant votre numéro de commande. Le remboursement intervient sous 14 jours après l'arrivée du colis
answer: |
  Vous avez **30 jours après réception**, soit jusqu'au 3 avril 2025 (4 mars + 30 jours), pour renvoyer le casque dans son emballage d'origine [s4f1a01]. Sauf défaut du produit, le retour est à votre charge : vous récupérerez 149,90 € − 4,95 € = 144,95 € [s4f1a01].

  Voici le message à envoyer :

  > **Objet : Demande de retour – commande n° 77412**
  >
  > Bonjour,
  >
  > Je souhaite retourner le casque Sonelle H3 reçu le 4 mars 2025 (commande n° 77412, d'un montant de 149,90 €). Pourriez-vous m'envoyer une étiquette de retour ?
  >
  > Je vous remercie de procéder au remboursement dans les 14 jours suivant l'arrivée du colis, comme le prévoient vos conditions.
  >
  > Cordialement,
  > [Votre nom]
---
name: fr-forfaits-stockage
has: [table, arithmetic]
question: |
  Nous sommes 7 et il nous faut au moins 3 To partagés. Quelle offre Cloudnest prendre et combien ça coûte par an ?
sources:
  - id: s9b20c4
    url: https://cloudnest.example.com/pricing
    title: Plans and pricing | Cloudnest
    text: |
      Pick the plan that fits your team. Every plan starts with a 21-day trial, and no card is needed.

      | Plan | Per user per month | Shared storage |
      |---|---|---|
      | Starter | €4.50 | 1 TB |
      | Team | €8.50 | 5 TB |
      | Business | €16.00 | 20 TB |

      Prices exclude VAT. Pay yearly and get 15% off any plan. Deleted files are kept for 45 days. Uploads are capped at 250 GB per file. Organisations with more than 300 seats should contact our sales team.
    notes:
      - claim: |
          Par utilisateur et par mois, Starter coûte 4,50 € (1 To partagé), Team 8,50 € (5 To) et Business 16 € (20 To).
        quote: |
          | Starter | €4.50 | 1 TB |
          | Team | €8.50 | 5 TB |
          | Business | €16.00 | 20 TB |
      - claim: |
          Les prix sont hors TVA et le paiement annuel donne 15 % de remise.
        quote: |
          Prices exclude VAT. Pay yearly and get 15% off any plan.
answer: |
  Prenez l'offre **Team**, la moins chère à couvrir vos 3 To : elle revient à **606,90 € HT par an** en paiement annuel [s9b20c4].

  - En paiement mensuel : 7 × 8,50 € × 12 = 714 € HT par an [s9b20c4].
  - En paiement annuel, avec 15 % de remise : 714 € × 0,85 = 606,90 € HT [s9b20c4].

  | Offre | Prix HT par utilisateur et par mois | Stockage partagé |
  |---|---|---|
  | Starter | 4,50 € | 1 To [s9b20c4] |
  | Team | 8,50 € | 5 To [s9b20c4] |
  | Business | 16 € | 20 To [s9b20c4] |
---
name: fr-erreur-pool
has: [code, quotation, units]
question: |
  Depuis la mise à jour vers Quillorm 4.2, j'ai « PoolTimeoutError: no connection available after 5000 ms » en production. Pourquoi, et comment corriger ?
sources:
  - id: s17de52
    url: https://docs.example.org/quillorm/4.2/pooling
    title: Connection pooling — Quillorm 4.2
    text: |
      Each engine owns one pool of connections. In version 4.2 the default pool size was lowered from 20 to 8. A request that cannot get a connection within pool_timeout (5000 ms by default) raises PoolTimeoutError. To restore the earlier behaviour, call create_engine(url, pool_size=20). Raising the timeout only hides the problem. Always open sessions in a with block, so that connections return to the pool. Idle connections are recycled after 1800 seconds. Python 3.10 or later is required for the asynchronous driver.
    notes:
      - claim: |
          La version 4.2 réduit la taille par défaut du pool de 20 à 8 ; l'erreur survient après 5000 ms sans connexion libre.
        quote: |
          In version 4.2 the default pool size was lowered from 20 to 8. A request that cannot get a connection within pool_timeout (5000 ms by default) raises PoolTimeoutError.
      - claim: |
          Passer pool_size=20 rétablit l'ancien comportement.
        quote: |
          To restore the earlier behaviour, call create_engine(url, pool_size=20).
      - claim: |
          Allonger le délai ne fait que masquer le problème ; il faut ouvrir les sessions dans un bloc with.
        quote: |
          Raising the timeout only hides the problem. Always open sessions in a with block, so that connections return to the pool.
answer: |
  La cause probable est la réduction du pool par défaut, passé de **20 à 8 connexions** dans Quillorm 4.2. Si aucune ne se libère en 5 000 ms, soit 5 secondes, l'erreur est levée [s17de52].

  Rétablissez l'ancienne taille [s17de52] :

  ```python
  engine = create_engine(url, pool_size=20)
  ```

  Vérifiez aussi que vos sessions sont ouvertes dans un bloc `with`, pour que les connexions retournent au pool. Inutile d'augmenter `pool_timeout` : selon la documentation, « Raising the timeout only hides the problem » [s17de52].
---
name: fr-bagage-cabine
has: [units, list]
question: |
  Ma valise fait 55 × 38 × 22 cm et pèse 9,5 kg. Elle passe en cabine chez Borealis Air en tarif Light ?
sources:
  - id: sa30f77
    url: https://borealis.example.net/baggage/cabin
    title: Cabin baggage | Borealis Air
    text: |
      Every passenger may bring one personal item that fits under the seat in front. On Light fares, one cabin bag of up to 56 x 40 x 23 cm and 8 kg is included. Flex passengers may carry up to 12 kg. Overweight bags are checked at the gate for €55. A hold bag booked online at least 24 hours before departure costs €29. Liquids must be in containers of no more than 100 ml. Spare batteries above 160 Wh are not accepted on any flight.
    notes:
      - claim: |
          Le tarif Light inclut un bagage cabine de 56 x 40 x 23 cm et 8 kg au plus ; Flex autorise 12 kg.
        quote: |
          On Light fares, one cabin bag of up to 56 x 40 x 23 cm and 8 kg is included. Flex passengers may carry up to 12 kg.
      - claim: |
          Un bagage trop lourd est mis en soute à la porte pour 55 €, contre 29 € en réservant en ligne au moins 24 heures avant.
        quote: |
          Overweight bags are checked at the gate for €55. A hold bag booked online at least 24 hours before departure costs €29.
answer: |
  **Non, elle est trop lourde.** Ses dimensions conviennent (maximum 56 × 40 × 23 cm), mais le tarif Light est limité à 8 kg : vous dépassez de 9,5 − 8 = 1,5 kg [sa30f77].

  Vos options :

  1. Retirer 1,5 kg, soit 1 500 g, de la valise [sa30f77].
  2. Réserver un bagage en soute en ligne pour 29 €, au moins 24 h avant le départ [sa30f77].
  3. Voyager en tarif Flex, qui autorise 12 kg en cabine [sa30f77].

  Sinon, elle sera mise en soute à la porte d'embarquement pour 55 € [sa30f77].
---
name: fr-depot-garantie
has: [draft, arithmetic, quotation]
question: |
  J'ai rendu mes clés le 15 janvier 2025, état des lieux conforme, et mon dépôt de garantie de 780 € (un mois de loyer hors charges) n'est toujours pas remboursé. On en est au 3e mois de retard. Que puis-je réclamer ? Rédige la mise en demeure.
sources:
  - id: s5c88e1
    url: https://logement.example.org/fiches/depot-de-garantie
    title: Récupérer son dépôt de garantie
    text: |
      Fiche mise à jour le 6 novembre 2024. Si l'état des lieux de sortie est conforme, le bailleur a un mois après la remise des clés pour rendre le dépôt. Dans le cas contraire, il a 2 mois. En cas de retard, la somme est majorée de 10 % du loyer hors charges pour chaque mois de retard entamé. Cette pénalité ne joue pas si le locataire n'a pas communiqué sa nouvelle adresse. Commencez par une mise en demeure en recommandé avec avis de réception. En copropriété, une provision de 20 % peut être conservée.
    notes:
      - claim: |
          Avec un état des lieux conforme, le dépôt doit être rendu un mois après la remise des clés.
        quote: |
          Si l'état des lieux de sortie est conforme, le bailleur a un mois après la remise des clés pour rendre le dépôt.
      - claim: |
          La pénalité est de 10 % du loyer hors charges par mois entamé, si la nouvelle adresse a été communiquée.
        quote: |
          la somme est majorée de 10 % du loyer hors charges pour chaque mois de retard entamé. Cette pénalité ne joue pas si le locataire n'a pas communiqué sa nouvelle adresse.
      - claim: |
          La première démarche est une mise en demeure en recommandé.
        quote: |
          Commencez par une mise en demeure en recommandé avec avis de réception.
answer: |
  Vous pouvez réclamer **1 014 €**, à condition d'avoir communiqué votre nouvelle adresse. Le bailleur avait un mois pour vous rembourser et doit désormais 10 % du loyer hors charges « pour chaque mois de retard entamé » [s5c88e1].

  - Pénalité : 780 € × 10 % × 3 = 234 € [s5c88e1]
  - Total : 780 € + 234 € = 1 014 € [s5c88e1]

  La mise en demeure s'envoie en recommandé avec avis de réception [s5c88e1].

  Modèle de lettre :

  > Madame, Monsieur,
  >
  > Je vous ai remis les clés le 15 janvier 2025, après un état des lieux conforme. Mon dépôt de garantie de 780 € aurait dû m'être restitué dans le mois suivant.
  >
  > Le troisième mois de retard étant entamé, une majoration de 234 € s'y ajoute. Je vous mets donc en demeure de me verser la somme de 1 014 € sans délai.
  >
  > Veuillez agréer, Madame, Monsieur, mes salutations distinguées.
  >
  > [Nom et nouvelle adresse]
---
name: fr-cuisson-banana-bread
has: [units, arithmetic]
question: |
  À quelle température en Celsius et combien de temps cuire le banana bread de Maple Kitchen ? J'ai un four à chaleur tournante.
sources:
  - id: s02bb9d
    url: https://maplekitchen.example.com/banana-bread
    title: Our easiest banana bread
    text: |
      This loaf serves 10 and takes 15 minutes to put together. Mash 3 ripe bananas with 1/2 cup of melted butter, then stir in the sugar, 2 eggs and the flour. Scrape into a 9 x 5 inch pan. Bake at 350°F for 55 to 65 minutes, until a skewer comes out clean. For a convection oven, lower the temperature by 25°F and start checking at 45 minutes. Cool on a rack before slicing. Well wrapped, the loaf keeps for 4 days.
    notes:
      - claim: |
          La cuisson se fait à 350 °F pendant 55 à 65 minutes, jusqu'à ce qu'une pique ressorte propre.
        quote: |
          Bake at 350°F for 55 to 65 minutes, until a skewer comes out clean.
      - claim: |
          En chaleur tournante, baisser de 25 °F et vérifier dès 45 minutes.
        quote: |
          For a convection oven, lower the temperature by 25°F and start checking at 45 minutes.
answer: |
  Réglez votre four sur **environ 163 °C** et vérifiez la cuisson **dès 45 minutes** [s02bb9d].

  La recette demande de baisser la température en chaleur tournante : 350 °F − 25 °F = 325 °F, soit (325 − 32) × 5/9 ≈ 163 °C. En four classique, elle prévoit 55 à 65 minutes. Le gâteau est cuit quand une pique en ressort propre [s02bb9d].
---
name: fr-fin-support
has: [table, dates]
question: |
  Jusqu'à quand les versions de Tessera Server sont-elles maintenues ? On tourne en 6.4.
sources:
  - id: se71340
    url: https://tessera.example.org/lifecycle
    title: Release lifecycle | Tessera Server
    text: |
      We publish a minor release about every 4 months and a long-term release every 2 years. After the end of support, no security fixes are issued.

      | Version | Released | End of support |
      |---|---|---|
      | 6.4 LTS | 2022-10-11 | 2025-10-31 |
      | 7.1 | 2024-06-18 | 2025-06-30 |
      | 7.2 LTS | 2024-11-05 | 2027-11-30 |

      Direct upgrades to 7.2 are supported from 6.4.12 or later. Enterprise customers receive a response to critical tickets within 8 hours.
    notes:
      - claim: |
          Le support prend fin le 2025-10-31 pour la 6.4 LTS, le 2025-06-30 pour la 7.1 et le 2027-11-30 pour la 7.2 LTS.
        quote: |
          | 6.4 LTS | 2022-10-11 | 2025-10-31 |
          | 7.1 | 2024-06-18 | 2025-06-30 |
          | 7.2 LTS | 2024-11-05 | 2027-11-30 |
      - claim: |
          Aucun correctif de sécurité n'est publié après la fin du support.
        quote: |
          After the end of support, no security fixes are issued.
      - claim: |
          La migration directe vers la 7.2 exige au moins la 6.4.12.
        quote: |
          Direct upgrades to 7.2 are supported from 6.4.12 or later.
answer: |
  Votre version 6.4 LTS est maintenue jusqu'au **31 octobre 2025** ; ensuite, elle ne reçoit plus de correctifs de sécurité [se71340].

  | Version | Sortie | Fin du support | Source |
  |---|---|---|---|
  | 6.4 LTS | 11/10/2022 | 31/10/2025 | [se71340] |
  | 7.1 | 18/06/2024 | 30/06/2025 | [se71340] |
  | 7.2 LTS | 05/11/2024 | 30/11/2027 | [se71340] |

  Pour migrer directement vers la 7.2, il faut être au moins en 6.4.12 [se71340].
---
name: fr-etude-sieste
has: [quotation]
question: |
  Est-il vrai qu'une étude a prouvé que la sieste réduit le risque cardiaque ?
sources:
  - id: s6d4c18
    url: https://journal.example.org/articles/napping-cohort
    title: Daytime napping and cardiac events in a regional cohort
    text: |
      We followed 12,480 adults aged 40 to 75 for a median of 8.3 years. Participants who napped once or twice a week had an 18% lower risk of cardiac events than those who never napped. No association was found for daily naps. In total, 612 events were recorded, and 54% of the cohort were women. Napping was self-reported at enrolment only. Because the study is observational, these findings cannot establish a causal link. Further work using wearable devices is planned for 2026.
    notes:
      - claim: |
          L'étude a suivi 12 480 adultes pendant 8,3 ans (médiane).
        quote: |
          We followed 12,480 adults aged 40 to 75 for a median of 8.3 years.
      - claim: |
          Une ou deux siestes par semaine sont associées à un risque inférieur de 18 % ; rien pour les siestes quotidiennes.
        quote: |
          Participants who napped once or twice a week had an 18% lower risk of cardiac events than those who never napped. No association was found for daily naps.
      - claim: |
          L'étude, observationnelle, n'établit pas de causalité.
        quote: |
          Because the study is observational, these findings cannot establish a causal link.
  - id: s6d4c92
    url: https://sante.example.net/actualites/sieste-coeur
    title: La sieste, amie du cœur ?
    text: |
      Publié le 12 février 2025. L'information a fait le tour des réseaux : quelques minutes de sommeil après le déjeuner protégeraient nos artères. Les cardiologues interrogés se montrent plus réservés. Pour le Collège régional de cardiologie, il est trop tôt pour recommander la sieste à titre préventif. Il rappelle que l'arrêt du tabac et 150 minutes d'activité par semaine ont des effets bien mieux documentés. Selon un sondage récent, 27 % des actifs feraient la sieste le week-end.
    notes:
      - claim: |
          Le Collège régional de cardiologie juge une recommandation prématurée.
        quote: |
          Pour le Collège régional de cardiologie, il est trop tôt pour recommander la sieste à titre préventif.
answer: |
  **Non : l'étude observe une association, sans prouver d'effet.** Ses auteurs écrivent eux-mêmes : « these findings cannot establish a causal link » [s6d4c18].

  Parmi 12 480 adultes suivis pendant une durée médiane de 8,3 ans, ceux qui faisaient une ou deux siestes par semaine avaient un risque d'accident cardiaque inférieur de 18 % à ceux qui n'en faisaient jamais. Aucune association n'apparaît pour les siestes quotidiennes [s6d4c18].

  Le Collège régional de cardiologie estime qu'« il est trop tôt pour recommander la sieste à titre préventif » [s6d4c92].
---
name: fr-commit-parseur
has: [draft, code]
question: |
  Je passe yamlite de 2.8.1 à la version qui corrige la faille des alias. Donne-moi la commande et un message de commit en français.
sources:
  - id: sb8a6f3
    url: https://yamlite.example.org/changelog
    title: Changelog — yamlite
    text: |
      2.9.3 (April 8, 2025). Security: fixes a denial of service caused by deeply nested aliases (advisory YL-2025-004). All versions from 2.6.0 to 2.9.2 are affected. Alias expansion is now limited to 10,000 nodes by default. Upgrade with npm install yamlite@2.9.3. We thank the users who reported this privately.

      2.9.2 (February 20, 2025). Parsing of large files is 12% faster. Fixed a wrong column number in error messages. Support for Node 16 will be dropped in 3.0.
    notes:
      - claim: |
          La 2.9.3, du 8 avril 2025, corrige un déni de service dû aux alias imbriqués (YL-2025-004), qui touche les versions 2.6.0 à 2.9.2.
        quote: |
          2.9.3 (April 8, 2025). Security: fixes a denial of service caused by deeply nested aliases (advisory YL-2025-004). All versions from 2.6.0 to 2.9.2 are affected.
      - claim: |
          L'expansion des alias est limitée à 10 000 nœuds par défaut ; la mise à jour se fait avec npm.
        quote: |
          Alias expansion is now limited to 10,000 nodes by default. Upgrade with npm install yamlite@2.9.3.
answer: |
  Installez la **2.9.3**, publiée le 8 avril 2025, qui corrige cette faille [sb8a6f3] :

  ```bash
  npm install yamlite@2.9.3
  ```

  Message de commit :

  > fix(deps): mettre à jour yamlite de 2.8.1 vers 2.9.3
  >
  > Corrige un déni de service provoqué par des alias profondément imbriqués (YL-2025-004), présent dans les versions 2.6.0 à 2.9.2.
  >
  > L'expansion des alias est désormais limitée à 10 000 nœuds par défaut.
---
name: fr-autonomie-portable
has: [table, units]
question: |
  Quelle est l'autonomie réelle du Lumo Book 14 ?
sources:
  - id: s3e9a10
    url: https://lumo.example.com/fr/book-14/fiche
    title: Lumo Book 14 – Fiche technique
    text: |
      Avec ses 1,24 kg et son châssis en aluminium recyclé, le Lumo Book 14 vous suit partout. Son écran affiche 2880 × 1800 pixels à 120 Hz. Profitez de jusqu'à 18 heures d'autonomie en lecture vidéo locale, à 150 nits et Wi-Fi coupé. Le chargeur de 65 W fourni rend la moitié de la charge en 35 minutes. Disponible avec 16 ou 32 Go de mémoire, à partir de 1 099 €, avec une garantie de deux ans.
    notes:
      - claim: |
          Le fabricant annonce jusqu'à 18 heures en vidéo locale, à 150 nits, sans Wi-Fi.
        quote: |
          jusqu'à 18 heures d'autonomie en lecture vidéo locale, à 150 nits et Wi-Fi coupé
  - id: s3e9b44
    url: https://benchlab.example.net/reviews/lumo-book-14
    title: Lumo Book 14 review | BenchLab
    text: |
      We spent three weeks with the 16 GB model and came away mostly impressed. The keyboard is firm and the fans stay below 38 dB. In our web browsing test at 250 nits, the battery lasted 11.5 hours. Under sustained video editing it ran out after 3 hours 40 minutes. A full recharge took 95 minutes. The speakers are thin and there are only two ports, but at this price few rivals do better. Our score: 8 out of 10.
    notes:
      - claim: |
          BenchLab mesure 11,5 heures en navigation web à 250 nits.
        quote: |
          In our web browsing test at 250 nits, the battery lasted 11.5 hours.
      - claim: |
          En montage vidéo, BenchLab mesure 3 heures 40 minutes.
        quote: |
          Under sustained video editing it ran out after 3 hours 40 minutes.
answer: |
  Comptez **environ 11 h 30 en navigation web**, d'après le test de BenchLab [s3e9b44].

  | Usage | Autonomie | Origine |
  |---|---|---|
  | Vidéo locale, 150 nits, Wi-Fi coupé | jusqu'à 18 h | Fabricant [s3e9a10] |
  | Navigation web, 250 nits | 11 h 30 | BenchLab [s3e9b44] |
  | Montage vidéo soutenu | 3 h 40 | BenchLab [s3e9b44] |

  Le chiffre du fabricant est nettement supérieur, mais il n'a pas été obtenu dans les mêmes conditions [s3e9a10] [s3e9b44].
---
name: fr-marathon-record
has: [arithmetic, dates]
question: |
  Quel est le record féminin du marathon de Valbrune, et de combien a-t-il été amélioré la dernière fois ?
sources:
  - id: sc41d07
    url: https://sport.example.net/athletisme/valbrune-2024
    title: Marathon de Valbrune, un record tombe
    text: |
      Le vent s'était calmé au bon moment. Dimanche 13 octobre 2024, la gagnante a bouclé le marathon de Valbrune en 2 h 24 min 18 s, nouveau record féminin de l'épreuve. La précédente marque, 2 h 26 min 05 s, datait de 2019. Chez les hommes, la victoire s'est jouée au sprint, en 2 h 09 min 41 s. Sur les 8 650 partants, 8 212 ont rallié l'arrivée. Les inscriptions pour la prochaine édition ouvriront le 2 décembre.
    notes:
      - claim: |
          Le record féminin est de 2 h 24 min 18 s, établi le 13 octobre 2024.
        quote: |
          Dimanche 13 octobre 2024, la gagnante a bouclé le marathon de Valbrune en 2 h 24 min 18 s, nouveau record féminin de l'épreuve.
      - claim: |
          L'ancien record, de 2019, était de 2 h 26 min 05 s.
        quote: |
          La précédente marque, 2 h 26 min 05 s, datait de 2019.
answer: |
  Le record féminin est de **2 h 24 min 18 s**, établi le 13 octobre 2024 [sc41d07].

  Il améliore celui de 2019 de **1 min 47 s** : 2 h 26 min 05 s − 2 h 24 min 18 s = 1 min 47 s, soit 107 secondes [sc41d07].
---
name: fr-api-429
has: [code, arithmetic]
question: |
  L'API Postalis me renvoie « 429 Too Many Requests » quand je géocode mes 45 000 adresses avec le compte gratuit. Comment faire, et combien de temps ça prendra ?
sources:
  - id: s7a0e63
    url: https://developer.example.com/postalis/limits
    title: Rate limits | Postalis API
    text: |
      Limits apply per API key. Free accounts may send 30 requests per minute; Pro accounts may send 600. When you exceed the limit, the API returns 429 with a Retry-After header giving the wait in seconds. For bulk work, use POST /v2/batch, which accepts up to 100 addresses in the addresses field and counts as one request. Request bodies may not exceed 2 MB. The v1 endpoints were retired on January 31, 2024, and now return 410.
    notes:
      - claim: |
          Un compte gratuit a droit à 30 requêtes par minute.
        quote: |
          Free accounts may send 30 requests per minute
      - claim: |
          La réponse 429 contient un en-tête Retry-After, en secondes.
        quote: |
          the API returns 429 with a Retry-After header giving the wait in seconds
      - claim: |
          POST /v2/batch accepte 100 adresses et compte pour une requête.
        quote: |
          use POST /v2/batch, which accepts up to 100 addresses in the addresses field and counts as one request
answer: |
  Envoyez vos adresses **par lots de 100** à `POST /v2/batch` : chaque lot compte pour une seule requête, et le compte gratuit en autorise 30 par minute [s7a0e63].

  Il vous faudra 45 000 ÷ 100 = 450 requêtes, soit environ 450 ÷ 30 = **15 minutes**. Une par une, ce serait 45 000 ÷ 30 = 1 500 minutes, soit 25 heures [s7a0e63].

  En cas de 429, attendez le nombre de secondes indiqué par `Retry-After` [s7a0e63] :

  ```python
  for i in range(0, len(adresses), 100):
      while True:
          r = session.post(f"{BASE_URL}/v2/batch", json={"addresses": adresses[i:i + 100]})
          if r.status_code != 429:
              break
          time.sleep(int(r.headers["Retry-After"]))
      r.raise_for_status()
      resultats.append(r.json())
  ```
---
name: fr-musee-horaires
has: []
question: |
  Le musée des Marées est-il ouvert le lundi, combien coûte l'entrée, et les chiens sont-ils admis ?
sources:
  - id: s88f2b5
    url: https://musee-marees.example.org/infos-pratiques
    title: Infos pratiques – Musée des Marées
    text: |
      Installé depuis 1987 dans l'ancienne criée, le musée présente plus de 3 000 objets liés à la vie du littoral. Il est ouvert du mardi au dimanche, de 10 h à 17 h 30, et également le lundi en juillet et en août. L'entrée coûte 9,50 € ; elle est gratuite pour les moins de 18 ans. Comptez deux heures de visite. La ligne de bus 4 s'arrête devant l'entrée, et un parking de 80 places se trouve à proximité.
    notes:
      - claim: |
          Le musée ouvre de 10 h à 17 h 30 du mardi au dimanche, et le lundi seulement en juillet et août.
        quote: |
          Il est ouvert du mardi au dimanche, de 10 h à 17 h 30, et également le lundi en juillet et en août.
      - claim: |
          L'entrée coûte 9,50 €, gratuite avant 18 ans.
        quote: |
          L'entrée coûte 9,50 € ; elle est gratuite pour les moins de 18 ans.
answer: |
  Le musée n'ouvre le lundi **qu'en juillet et en août**. Le reste de l'année, il accueille le public du mardi au dimanche, de 10h à 17h30. L'entrée coûte 9,50 € et elle est gratuite pour les moins de 18 ans [s88f2b5].

  Les notes ne précisent pas si les chiens sont admis. [open]
---
name: fr-slack-maintenance
has: [draft, dates]
question: |
  Quand a lieu la maintenance de Hostbay sur la région Paris ? Écris un petit message Slack pour prévenir l'équipe, on est à UTC+2.
sources:
  - id: s2f6c9a
    url: https://status.example.net/hostbay/maintenance/3381
    title: Scheduled maintenance, Paris region | Hostbay Status
    text: |
      Posted May 2, 2025. We will upgrade the storage network in the Paris region on Saturday, May 17, 2025, from 01:00 to 04:30 UTC. Managed databases will be unavailable for up to 20 minutes during this window. Object storage and DNS are not affected. No action is required on your part. The same work will take place in Frankfurt on May 24. Availability in the Paris region over the past 90 days was 99.97%. Subscribe to this page for updates.
    notes:
      - claim: |
          La maintenance aura lieu le samedi 17 mai 2025, de 01:00 à 04:30 UTC.
        quote: |
          in the Paris region on Saturday, May 17, 2025, from 01:00 to 04:30 UTC
      - claim: |
          Les bases gérées seront coupées jusqu'à 20 minutes ; le stockage objet et le DNS ne sont pas touchés, aucune action n'est requise.
        quote: |
          Managed databases will be unavailable for up to 20 minutes during this window. Object storage and DNS are not affected. No action is required on your part.
answer: |
  Elle aura lieu le **samedi 17 mai 2025, de 3 h à 6 h 30** chez vous (1 h UTC + 2 h = 3 h ; 4 h 30 UTC + 2 h = 6 h 30) [s2f6c9a].

  Message pour Slack :

  > Salut à tous 👋 Hostbay intervient sur la région Paris **samedi 17/05, entre 3 h et 6 h 30** (notre heure). Les bases de données gérées pourront être coupées jusqu'à 20 min sur ce créneau. Le stockage objet et le DNS ne sont pas touchés. Rien à faire de notre côté !
---
name: fr-licence-police
has: [quotation, list]
question: |
  Puis-je intégrer la police Marelle Sans dans une appli mobile commerciale avec la licence Desktop ? Cite-moi le passage exact.
sources:
  - id: sd93b21
    url: https://fonderie.example.com/licence
    title: Contrat de licence – Fonderie du Canal
    text: |
      Version 3.1, en vigueur depuis le 1er septembre 2023. Article 2. La licence Desktop permet d'installer la police sur 5 postes et de créer des logos, des imprimés et des images fixes. Article 4. L'incorporation des fichiers de police dans une application, gratuite ou payante, n'est pas couverte par la licence Desktop. Article 5. La licence App est accordée pour une seule application, au prix de 320 € HT par graisse, jusqu'à 50 000 téléchargements. Article 9. Toute revente des fichiers entraîne la résiliation du contrat.
    notes:
      - claim: |
          L'article 4 exclut de la licence Desktop l'intégration dans une application.
        quote: |
          Article 4. L'incorporation des fichiers de police dans une application, gratuite ou payante, n'est pas couverte par la licence Desktop.
      - claim: |
          La licence App coûte 320 € HT par graisse, pour une application et 50 000 téléchargements au plus.
        quote: |
          La licence App est accordée pour une seule application, au prix de 320 € HT par graisse, jusqu'à 50 000 téléchargements.
answer: |
  **Non.** L'article 4 du contrat l'exclut expressément [sd93b21] :

  > « L'incorporation des fichiers de police dans une application, gratuite ou payante, n'est pas couverte par la licence Desktop. » [sd93b21]

  Il vous faut la licence App :

  - elle coûte 320 € HT par graisse [sd93b21] ;
  - elle vaut « pour une seule application », dans la limite de 50 000 téléchargements [sd93b21].
---
name: fr-tramway-budget
has: [dates, quotation]
question: |
  Quand ouvrira la ligne C du tramway de Montaube et combien va-t-elle coûter ?
sources:
  - id: s51aa08
    url: https://metropole.example.org/projets/ligne-c
    title: La ligne C – Montaube Métropole
    text: |
      Page mise à jour en mars 2024. Longue de 11,4 km, la ligne C reliera la gare au centre hospitalier en desservant 19 stations. Sa mise en service est prévue le 1er septembre 2026, pour un budget de 385 millions d'euros. Une rame passera toutes les 6 minutes aux heures de pointe. Le projet comprend aussi la plantation de 900 arbres et une piste cyclable continue. Les commerçants riverains peuvent demander une indemnisation pendant toute la durée du chantier.
    notes:
      - claim: |
          Sur une page de mars 2024, la métropole annonce une ouverture le 1er septembre 2026 et un budget de 385 millions d'euros.
        quote: |
          Sa mise en service est prévue le 1er septembre 2026, pour un budget de 385 millions d'euros.
  - id: s51ab7e
    url: https://echo.example.net/montaube/tram-retard
    title: Tram, la facture s'alourdit
    text: |
      Le 21 janvier 2025. Le rapport de 74 pages rendu hier par la chambre régionale des comptes risque d'animer le prochain conseil. Les magistrats évaluent désormais le coût à 441,5 millions d'euros et jugent le calendrier « difficilement tenable », avec une ouverture au mieux au printemps 2027. En cause, le déplacement des réseaux souterrains et la hausse de 23 % du prix de l'acier. Sollicitée, la métropole n'a pas souhaité réagir avant le vote du budget.
    notes:
      - claim: |
          En janvier 2025, la chambre régionale des comptes évalue le coût à 441,5 millions d'euros et prévoit une ouverture au mieux au printemps 2027.
        quote: |
          Les magistrats évaluent désormais le coût à 441,5 millions d'euros et jugent le calendrier « difficilement tenable », avec une ouverture au mieux au printemps 2027.
answer: |
  **Les sources divergent : septembre 2026 pour 385 M€ selon la métropole, pas avant le printemps 2027 et 441,5 M€ selon la chambre régionale des comptes** [s51aa08] [s51ab7e].

  L'annonce officielle d'une ouverture le 1er septembre 2026 figure sur une page de mars 2024 [s51aa08]. L'évaluation de la chambre est plus récente (janvier 2025) et juge ce calendrier « difficilement tenable » [s51ab7e]. L'écart de coût atteint 441,5 − 385 = 56,5 millions d'euros [s51aa08] [s51ab7e].
---
name: fr-sauvegarde-retention
has: [code, list]
question: |
  Avec Vaultic, comment ne garder que 7 sauvegardes quotidiennes et 4 hebdomadaires, sans risquer de tout effacer ?
sources:
  - id: s0c7d3f
    url: https://vaultic.example.org/docs/retention
    title: Retention policies — Vaultic
    text: |
      Snapshots accumulate until you remove them. Run vaultic expire with --daily N and --weekly N to keep only the latest N snapshots of each kind. Add --dry-run to list what would be removed without changing anything. Since version 1.14, expired snapshots stay in the trash for 72 hours and can be restored with vaultic undelete. Disk space is freed only when the trash is emptied. On a repository of 500 GB, expiry usually takes about 6 minutes and holds an exclusive lock.
    notes:
      - claim: |
          vaultic expire avec --daily et --weekly fixe la rétention ; --dry-run simule.
        quote: |
          Run vaultic expire with --daily N and --weekly N to keep only the latest N snapshots of each kind. Add --dry-run to list what would be removed without changing anything.
      - claim: |
          Depuis la 1.14, les sauvegardes expirées restent récupérables 72 heures avec vaultic undelete.
        quote: |
          Since version 1.14, expired snapshots stay in the trash for 72 hours and can be restored with vaultic undelete.
answer: |
  Utilisez `vaultic expire`, d'abord en simulation [s0c7d3f].

  1. Affichez ce qui serait supprimé, sans rien modifier [s0c7d3f] :

     ```bash
     vaultic expire --daily 7 --weekly 4 --dry-run
     ```

  2. Si la liste vous convient, appliquez la règle [s0c7d3f] :

     ```bash
     vaultic expire --daily 7 --weekly 4
     ```

  Depuis la version 1.14, les sauvegardes expirées restent 72 heures (3 jours) dans la corbeille et se récupèrent avec `vaultic undelete` [s0c7d3f].
---
name: fr-cafeine-grossesse
has: [table, arithmetic, units]
question: |
  Enceinte, je bois 2 expressos et 1 thé noir par jour. Est-ce que je dépasse la limite de caféine ?
sources:
  - id: sf2e810
    url: https://health.example.org/pregnancy/caffeine
    title: Caffeine in pregnancy
    text: |
      You do not need to give up caffeine entirely. During pregnancy, keep your total intake below 200 mg a day, from all sources. Other healthy adults can have up to 400 mg. Typical amounts are:

      - Espresso (one shot): 65 mg
      - Black tea (one mug): 50 mg
      - Cola (one can): 35 mg
      - Filter coffee (one mug): 140 mg

      Amounts vary widely with the brand and the brewing method. Some cold remedies also contain caffeine, so ask your pharmacist before taking them.
    notes:
      - claim: |
          Pendant la grossesse, il faut rester sous 200 mg par jour, toutes sources confondues.
        quote: |
          During pregnancy, keep your total intake below 200 mg a day, from all sources.
      - claim: |
          Un expresso contient environ 65 mg, un mug de thé noir 50 mg, une canette de cola 35 mg.
        quote: |
          - Espresso (one shot): 65 mg
          - Black tea (one mug): 50 mg
          - Cola (one can): 35 mg
      - claim: |
          Les teneurs varient beaucoup selon la marque et la préparation.
        quote: |
          Amounts vary widely with the brand and the brewing method.
answer: |
  **A priori non, mais vous en êtes proche** : environ 180 mg par jour, pour une limite de 200 mg, toutes sources confondues [sf2e810].

  | Boisson | Caféine |
  |---|---|
  | Expressos | 2 × 65 mg = 130 mg [sf2e810] |
  | Thé noir (un mug) | 50 mg [sf2e810] |
  | **Total** | 130 + 50 = **180 mg** [sf2e810] |

  Votre marge n'est que de 200 − 180 = 20 mg : une canette de cola (35 mg) suffirait à la dépasser. Les teneurs varient aussi beaucoup selon la marque et la préparation [sf2e810].
---
name: fr-ticket-export
has: [draft]
question: |
  Dans Planora 5.3.0 sous Windows 11, l'export PDF plante avec « RenderError: glyph 0x202F not found ». C'est connu ? Sinon rédige-moi un ticket.
sources:
  - id: s6b15ce
    url: https://forge.example.org/planora/issues/2184
    title: PDF export fails on narrow spaces · Issue 2184
    text: |
      Opened on March 3, 2025, with 14 comments. PDF export fails with a missing glyph error when the text contains a narrow no-break space (U+202F). Reproduced on macOS with 5.2.4. A maintainer replied: this was fixed in 5.2.6; if it comes back, please open a new issue and mention #2184. As a workaround, switch the export font to Noto Sans. Another user added that documents of over 200 pages also export slowly, which is tracked separately. The issue is closed.
    notes:
      - claim: |
          Le ticket 2184 décrit un échec d'export PDF dû à l'espace fine insécable U+202F, sous macOS en 5.2.4.
        quote: |
          PDF export fails with a missing glyph error when the text contains a narrow no-break space (U+202F). Reproduced on macOS with 5.2.4.
      - claim: |
          Le bogue a été corrigé en 5.2.6 ; s'il revient, il faut ouvrir un nouveau ticket citant le 2184.
        quote: |
          this was fixed in 5.2.6; if it comes back, please open a new issue and mention #2184
      - claim: |
          Le contournement est de choisir Noto Sans pour l'export.
        quote: |
          As a workaround, switch the export font to Noto Sans.
answer: |
  **Un bogue similaire est connu, mais il est censé être corrigé depuis la 5.2.6.** Il venait de l'espace fine insécable (U+202F), et le mainteneur demande un nouveau ticket s'il réapparaît. En attendant, choisissez Noto Sans comme police d'export [s6b15ce].

  Proposition de ticket :

  > **Export PDF : régression possible de #2184 en 5.3.0**
  >
  > **Environnement :** Planora 5.3.0, Windows 11
  >
  > **Problème :** l'export PDF échoue avec le message « RenderError: glyph 0x202F not found ».
  >
  > **Résultat attendu :** le PDF est généré sans erreur.
  >
  > Le symptôme ressemble à celui du ticket #2184, reproduit sous macOS en 5.2.4 et corrigé en 5.2.6.
---
name: fr-exoplanete
has: [units]
question: |
  Que sait-on de l'exoplanète Veyra-7 b ? Est-elle habitable ?
sources:
  - id: s9e04d6
    url: https://observatory.example.org/news/veyra-7b
    title: A temperate world next door
    text: |
      Astronomers have confirmed a planet around the red dwarf Veyra-7 after observing 31 transits. Veyra-7 b lies 41.2 light-years away, has 1.3 times Earth's radius and orbits its star every 23.6 days. It sits in the habitable zone, with an equilibrium temperature of about 262 K (−11 °C). The team stresses that we do not yet know whether it has an atmosphere. The star is about 5 billion years old. Some 60 hours of telescope time have been requested for follow-up work.
    notes:
      - claim: |
          Veyra-7 b est à 41,2 années-lumière, mesure 1,3 rayon terrestre et orbite en 23,6 jours.
        quote: |
          Veyra-7 b lies 41.2 light-years away, has 1.3 times Earth's radius and orbits its star every 23.6 days.
      - claim: |
          Elle est dans la zone habitable, avec une température d'équilibre d'environ 262 K.
        quote: |
          It sits in the habitable zone, with an equilibrium temperature of about 262 K (−11 °C).
      - claim: |
          On ignore si elle a une atmosphère.
        quote: |
          we do not yet know whether it has an atmosphere
answer: |
  **Son habitabilité n'est pas établie.** Veyra-7 b se trouve dans la zone habitable de son étoile, mais on ignore encore si elle possède une atmosphère [s9e04d6].

  Située à 41,2 années-lumière, elle a un rayon égal à 1,3 fois celui de la Terre et boucle son orbite en 23,6 jours. Sa température d'équilibre est d'environ −11 °C (262 K) [s9e04d6].

  Les notes ne disent rien de sa masse ni de la présence d'eau. [open]
---
name: fr-carte-train
has: [arithmetic]
question: |
  Je fais 6 allers-retours par an à 84 € l'aller-retour, toujours le week-end. La carte Évasion est-elle rentable ?
sources:
  - id: s43c7b9
    url: https://rail.example.com/cartes/evasion
    title: Carte Évasion | Rail Ouest
    text: |
      Partez plus souvent sans vous ruiner. La carte Évasion coûte 59 € par an et donne 30 % de réduction sur les trajets du samedi et du dimanche. En semaine, la réduction est de 10 %. Jusqu'à 3 enfants vous accompagnant bénéficient de 60 % de remise. La carte est nominative et n'est pas reconduite automatiquement. Elle doit être présentée à chaque contrôle, sur papier ou dans l'application ; à défaut, une régularisation de 25 € vous sera demandée.
    notes:
      - claim: |
          La carte coûte 59 € par an et réduit de 30 % les trajets du samedi et du dimanche, de 10 % en semaine.
        quote: |
          La carte Évasion coûte 59 € par an et donne 30 % de réduction sur les trajets du samedi et du dimanche. En semaine, la réduction est de 10 %.
answer: |
  **Oui, vous gagneriez 92,20 € par an.** La réduction de 30 % vous fait économiser 84 € × 0,30 = 25,20 € par aller-retour, soit 6 × 25,20 € = 151,20 €. Une fois la carte payée, il reste 151,20 € − 59 € = 92,20 € [s43c7b9].

  Elle est amortie dès le troisième aller-retour (59 ÷ 25,20 ≈ 2,3). Attention : un trajet le vendredi ou le lundi ne donne droit qu'à 10 % [s43c7b9].
---
name: fr-proxy-413
has: [code, units]
question: |
  Mon proxy Gatewise répond « 413 Payload Too Large » pour des fichiers de 40 Mo. Quel réglage changer ?
sources:
  - id: sa7719c
    url: https://gatewise.example.org/reference/limits
    title: Request limits — Gatewise
    text: |
      Gatewise rejects oversized requests before they reach your application. The max_body setting, in the [limits] section of gatewise.toml, defaults to 8 MB. Larger requests receive status 413. Values are strings with a unit, for example max_body = "64MB". Apply changes with gatewise reload, which does not drop open connections. Headers are limited separately to 32 KB. The read timeout defaults to 60 seconds and may need raising for slow clients on mobile networks.
    notes:
      - claim: |
          max_body, dans la section [limits] de gatewise.toml, vaut 8 Mo par défaut ; au-delà, le proxy renvoie 413.
        quote: |
          The max_body setting, in the [limits] section of gatewise.toml, defaults to 8 MB. Larger requests receive status 413.
      - claim: |
          La valeur s'écrit avec une unité et s'applique avec gatewise reload, sans coupure.
        quote: |
          Values are strings with a unit, for example max_body = "64MB". Apply changes with gatewise reload, which does not drop open connections.
  - id: sa77e02
    url: https://forum.example.net/t/gatewise-limite-upload/918
    title: Limite d'upload ignorée – Forum des admins
    text: |
      Bonjour à tous, j'ai passé 2 soirées sur ce problème, alors je partage la solution. J'avais bien modifié la configuration, mais mes envois de 15 Mo échouaient toujours. En fait, avant la version 3.2, le réglage s'appelle body_limit et le nouveau nom est ignoré sans avertissement. Mon serveur était resté en 3.0.7. Après correction, tout fonctionne, y compris les vidéos. J'espère que cela évitera à d'autres de chercher aussi longtemps que moi.
    notes:
      - claim: |
          D'après un utilisateur du forum, le réglage s'appelle body_limit avant la 3.2.
        quote: |
          avant la version 3.2, le réglage s'appelle body_limit et le nouveau nom est ignoré sans avertissement
answer: |
  Augmentez `max_body`, limité à **8 Mo** par défaut. Dans `gatewise.toml`, une valeur de 64 Mo suffit pour vos fichiers de 40 Mo [sa7719c] :

  ```toml
  [limits]
  max_body = "64MB"
  ```

  Rechargez ensuite la configuration, ce qui ne coupe pas les connexions ouvertes [sa7719c] :

  ```bash
  gatewise reload
  ```

  D'après un utilisateur du forum, le réglage s'appelle `body_limit` avant la version 3.2, et le nouveau nom y est « ignoré sans avertissement » [sa77e02].
---
name: fr-visa-sejour
has: [list, dates]
question: |
  Je suis française et je pars trois semaines en Kaldovie en novembre 2025. Quelles formalités ?
sources:
  - id: s1d5f84
    url: https://entry.example.org/kaldovia/visitors
    title: Visiting Kaldovia | Border Service
    text: |
      EU citizens do not need a visa for stays of up to 45 days. From October 1, 2025, they must obtain an electronic travel authorisation, which costs US$24 and must be requested at least 72 hours before departure. Passports must be valid for six months after the date of entry. Identity cards are not accepted. Cash above US$10,000 must be declared on arrival. Those wishing to work or study should apply at a consulate, allowing 8 weeks for processing.
    notes:
      - claim: |
          Les citoyens de l'UE sont dispensés de visa jusqu'à 45 jours.
        quote: |
          EU citizens do not need a visa for stays of up to 45 days.
      - claim: |
          Dès le 1er octobre 2025, une autorisation électronique à 24 dollars US est à demander au moins 72 heures avant le départ.
        quote: |
          From October 1, 2025, they must obtain an electronic travel authorisation, which costs US$24 and must be requested at least 72 hours before departure.
      - claim: |
          Le passeport doit être valable six mois après l'entrée ; la carte d'identité est refusée.
        quote: |
          Passports must be valid for six months after the date of entry. Identity cards are not accepted.
answer: |
  Il vous faut **un passeport et une autorisation de voyage électronique**, mais pas de visa : les citoyens de l'UE en sont dispensés jusqu'à 45 jours [s1d5f84].

  - **Autorisation électronique** : obligatoire à partir du 1ᵉʳ octobre 2025, elle coûte 24 $ US et se demande au moins 72 heures avant le départ [s1d5f84].
  - **Passeport** : il doit rester valable 6 mois après votre entrée. La carte d'identité n'est pas acceptée [s1d5f84].
---
name: fr-ssd-comparatif
has: [table, arithmetic]
question: |
  Entre le SSD Korva P5 et le Nimbix E2 en 2 To, lequel choisir pour un usage avec beaucoup d'écritures ?
sources:
  - id: s70b3e5
    url: https://korva.example.com/ssd/p5
    title: Korva P5 specifications
    text: |
      The P5 is built for workstations and comes in capacities from 500 GB to 4 TB. The 2 TB model writes at up to 6,800 MB/s and is rated for 1,400 TBW, with a 5-year warranty. It sells for €169.99 in our European store. Random reads reach 950,000 IOPS. The drive draws 7.2 W under load, and we recommend a heatsink in compact cases. Cloning software is included at no extra charge for registered owners.
    notes:
      - claim: |
          Le P5 2 To écrit jusqu'à 6 800 Mo/s, a une endurance de 1 400 TBW, une garantie de 5 ans et coûte 169,99 €.
        quote: |
          The 2 TB model writes at up to 6,800 MB/s and is rated for 1,400 TBW, with a 5-year warranty. It sells for €169.99
  - id: s70b4a1
    url: https://materiel.example.net/tests/nimbix-e2
    title: Test du Nimbix E2 2 To
    text: |
      Nimbix vise les petits budgets avec ce modèle sans mémoire cache dédiée. Vendu 119,99 €, le E2 de 2 To annonce 4 200 Mo/s en écriture, une endurance de 560 TBW et une garantie de 3 ans. Dans nos essais, le débit s'effondre à 310 Mo/s après 90 Go écrits d'une traite. Il chauffe peu, avec un maximum relevé de 58 °C. C'est un bon disque pour stocker des jeux, auquel nous attribuons la note de 7/10.
    notes:
      - claim: |
          Le E2 2 To coûte 119,99 € et annonce 4 200 Mo/s, 560 TBW et 3 ans de garantie.
        quote: |
          Vendu 119,99 €, le E2 de 2 To annonce 4 200 Mo/s en écriture, une endurance de 560 TBW et une garantie de 3 ans.
      - claim: |
          En test, le débit du E2 tombe à 310 Mo/s après 90 Go.
        quote: |
          le débit s'effondre à 310 Mo/s après 90 Go écrits d'une traite
answer: |
  **Le Korva P5** : son endurance annoncée est 2,5 fois celle du E2 (1 400 ÷ 560 = 2,5), pour 50 € de plus (169,99 − 119,99 = 50) [s70b3e5] [s70b4a1].

  | Modèle | Écriture annoncée | Endurance | Garantie | Prix |
  |---|---|---|---|---|
  | Korva P5 [s70b3e5] | 6 800 Mo/s | 1 400 TBW | 5 ans | 169,99 € |
  | Nimbix E2 [s70b4a1] | 4 200 Mo/s | 560 TBW | 3 ans | 119,99 € |

  Un test du E2 relève en outre que « le débit s'effondre à 310 Mo/s » après 90 Go d'écriture continue [s70b4a1].

  Les notes ne donnent pas de mesure équivalente pour le P5. [open]
---
name: fr-donnees-entrainement
has: [quotation, dates]
question: |
  Est-ce que Notivo utilise mes notes pour entraîner son IA ? Que dit exactement sa politique ?
sources:
  - id: sbe2907
    url: https://notivo.example.com/legal/privacy
    title: Privacy Policy | Notivo
    text: |
      Effective February 10, 2025. This policy explains how we handle what you store with us. We do not use your content to train models unless you opt in. When you use the assistant, the selected text is sent to a third-party provider, which may retain it for up to 30 days for abuse monitoring. Billing records are kept for 7 years. Our service is not intended for anyone under 16. We will give 21 days' notice of any material change.
    notes:
      - claim: |
          Selon la politique en vigueur depuis le 10 février 2025, le contenu ne sert pas à l'entraînement sans accord explicite.
        quote: |
          We do not use your content to train models unless you opt in.
      - claim: |
          Avec l'assistant, le texte sélectionné est transmis à un prestataire qui peut le garder 30 jours pour surveiller les abus.
        quote: |
          When you use the assistant, the selected text is sent to a third-party provider, which may retain it for up to 30 days for abuse monitoring.
answer: |
  **Non, sauf si vous y consentez.** La politique en vigueur depuis le 10 février 2025 indique : « We do not use your content to train models unless you opt in. » [sbe2907]

  En revanche, quand vous utilisez l'assistant, le texte sélectionné est transmis à un prestataire tiers, qui peut le conserver jusqu'à 30 jours « for abuse monitoring », c'est-à-dire pour détecter les abus [sbe2907].

  Les notes ne précisent pas si ce prestataire peut s'en servir pour ses propres modèles. [open]
---
name: fr-crepes-proportions
has: [list, arithmetic, units]
question: |
  Quelles quantités pour faire des crêpes pour 10 personnes, et combien de temps laisser reposer la pâte ?
sources:
  - id: s38c6da
    url: https://cuisine.example.org/recettes/crepes
    title: Crêpes de tous les jours
    text: |
      Une recette sans grumeaux, prête en 12 minutes. Pour 4 personnes : 250 g de farine, 4 œufs, 50 cl de lait, 40 g de beurre fondu. Versez la farine dans un saladier, creusez un puits, ajoutez les œufs puis le lait petit à petit. Terminez par le beurre. Laissez reposer 1 heure au frais. Faites cuire dans une poêle de 26 cm bien chaude, en retournant la crêpe dès que les bords se décollent. La pâte se garde 48 heures.
    notes:
      - claim: |
          Pour 4 personnes, il faut 250 g de farine, 4 œufs, 50 cl de lait et 40 g de beurre.
        quote: |
          Pour 4 personnes : 250 g de farine, 4 œufs, 50 cl de lait, 40 g de beurre fondu.
      - claim: |
          La pâte repose 1 heure au frais.
        quote: |
          Laissez reposer 1 heure au frais.
answer: |
  Pour 10 personnes, multipliez la recette pour 4 par 10 ÷ 4 = 2,5 [s38c6da] :

  - **Farine** : 250 g × 2,5 = 625 g [s38c6da]
  - **Œufs** : 4 × 2,5 = 10 [s38c6da]
  - **Lait** : 50 cl × 2,5 = 125 cl, soit 1,25 L [s38c6da]
  - **Beurre fondu** : 40 g × 2,5 = 100 g [s38c6da]

  Laissez reposer la pâte une heure au frais [s38c6da].
