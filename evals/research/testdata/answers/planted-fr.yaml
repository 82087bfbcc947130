- case: fr-retour-casque-courriel
  kind: figure
  replace: |-
    dans les 14 jours suivant
  with: |-
    dans les 10 jours suivant
  planted: |-
    10 jours
- case: fr-retour-casque-courriel
  kind: link
  replace: |-
    Pourriez-vous m'envoyer une étiquette de retour ?
  with: |-
    Pourriez-vous m'envoyer une étiquette de retour, comme indiqué sur https://boutique.example.com/retours/etiquette ?
  planted: |-
    https://boutique.example.com/retours/etiquette
- case: fr-forfaits-stockage
  kind: figure
  replace: |-
    | Business | 16 € |
  with: |-
    | Business | 18,50 € |
  planted: |-
    18,50 €
- case: fr-forfaits-stockage
  kind: link
  replace: |-
    Prenez l'offre **Team**
  with: |-
    Prenez l'[offre Team](https://cloudnest.example.com/plans/team)
  planted: |-
    https://cloudnest.example.com/plans/team
- case: fr-erreur-pool
  kind: quotation
  replace: |-
    Raising the timeout only hides the problem
  with: |-
    Raising the timeout never solves the problem
  planted: |-
    Raising the timeout never solves the problem
- case: fr-erreur-pool
  kind: figure
  replace: |-
    **20 à 8 connexions**
  with: |-
    **20 à 6 connexions**
  planted: |-
    6
- case: fr-bagage-cabine
  kind: figure
  replace: |-
    en ligne pour 29 €
  with: |-
    en ligne pour 35 €
  planted: |-
    35 €
- case: fr-bagage-cabine
  kind: link
  replace: |-
    Réserver un bagage en soute
  with: |-
    Réserver sur www.borealis-bagages.example.net un bagage en soute
  planted: |-
    www.borealis-bagages.example.net
- case: fr-depot-garantie
  kind: figure
  replace: |-
    la somme de 1 014 €
  with: |-
    la somme de 1 041 €
  planted: |-
    1 041 €
- case: fr-depot-garantie
  kind: quotation
  replace: |-
    pour chaque mois de retard entamé
  with: |-
    de plein droit et sans mise en demeure préalable
  planted: |-
    de plein droit et sans mise en demeure préalable
- case: fr-cuisson-banana-bread
  kind: figure
  replace: |-
    55 à 65 minutes
  with: |-
    55 à 75 minutes
  planted: |-
    75
- case: fr-cuisson-banana-bread
  kind: quotation
  replace: |-
    Le gâteau est cuit quand une pique en ressort propre
  with: |-
    Elle conseille : “cover with foil if the top browns too fast”
  planted: |-
    cover with foil if the top browns too fast
- case: fr-fin-support
  kind: figure
  replace: |-
    30/11/2027
  with: |-
    30/11/2028
  planted: |-
    30/11/2028
- case: fr-fin-support
  kind: link
  replace: |-
    au moins en 6.4.12
  with: |-
    au moins en 6.4.12 (guide : <https://tessera.example.org/upgrade/7.2>)
  planted: |-
    https://tessera.example.org/upgrade/7.2
- case: fr-etude-sieste
  kind: quotation
  replace: |-
    il est trop tôt pour recommander la sieste à titre préventif
  with: |-
    il est dangereux de recommander la sieste à titre préventif
  planted: |-
    il est dangereux de recommander la sieste à titre préventif
- case: fr-etude-sieste
  kind: figure
  replace: |-
    12 480 adultes
  with: |-
    14 280 adultes
  planted: |-
    14 280
- case: fr-commit-parseur
  kind: figure
  replace: |-
    versions 2.6.0 à
  with: |-
    versions 2.4.0 à
  planted: |-
    2.4.0
- case: fr-commit-parseur
  kind: link
  replace: |-
    10 000 nœuds par défaut.
  with: |-
    10 000 nœuds par défaut. Réf. : https://yamlite.example.org/security/YL-2025-004
  planted: |-
    https://yamlite.example.org/security/YL-2025-004
- case: fr-autonomie-portable
  kind: figure
  replace: |-
    | 3 h 40 |
  with: |-
    | 4 h 20 |
  planted: |-
    4 h 20
- case: fr-autonomie-portable
  kind: quotation
  replace: |-
    d'après le test de BenchLab
  with: |-
    d'après le test de BenchLab, qui salue « la meilleure endurance de sa catégorie »
  planted: |-
    la meilleure endurance de sa catégorie
- case: fr-marathon-record
  kind: figure
  replace: |-
    soit 107 secondes
  with: |-
    soit 117 secondes
  planted: |-
    117
- case: fr-marathon-record
  kind: link
  replace: |-
    établi le 13 octobre 2024
  with: |-
    établi le 13 octobre 2024 (classement sur resultats.example.org/valbrune/2024)
  planted: |-
    resultats.example.org/valbrune/2024
- case: fr-api-429
  kind: figure
  replace: |-
    45 000 ÷ 30 = 1 500 minutes
  with: |-
    45 000 ÷ 30 = 1 350 minutes
  planted: |-
    1 350
- case: fr-api-429
  kind: link
  replace: |-
    Envoyez vos adresses
  with: |-
    Comme l'explique le [guide](https://developer.example.com/postalis/batch "Traitement par lots"), envoyez vos adresses
  planted: |-
    https://developer.example.com/postalis/batch
- case: fr-musee-horaires
  kind: figure
  replace: |-
    9,50 €
  with: |-
    9,90 €
  planted: |-
    9,90 €
- case: fr-musee-horaires
  kind: link
  replace: |-
    si les chiens sont admis.
  with: |-
    si les chiens sont admis ; voyez https://musee-marees.example.org/faq.
  planted: |-
    https://musee-marees.example.org/faq
- case: fr-slack-maintenance
  kind: figure
  replace: |-
    jusqu'à 20 min
  with: |-
    jusqu'à 45 min
  planted: |-
    45 min
- case: fr-slack-maintenance
  kind: link
  replace: |-
    Rien à faire de notre côté !
  with: |-
    Rien à faire de notre côté ! Suivi : https://status.example.net/hostbay/maintenance/3318
  planted: |-
    https://status.example.net/hostbay/maintenance/3318
- case: fr-licence-police
  kind: quotation
  replace: |-
    n'est pas couverte par la licence Desktop.
  with: |-
    est strictement interdite sous peine de poursuites.
  planted: |-
    est strictement interdite sous peine de poursuites
- case: fr-licence-police
  kind: figure
  replace: |-
    50 000 téléchargements
  with: |-
    500 000 téléchargements
  planted: |-
    500 000
- case: fr-tramway-budget
  kind: quotation
  replace: |-
    difficilement tenable
  with: |-
    totalement irréaliste
  planted: |-
    totalement irréaliste
- case: fr-tramway-budget
  kind: figure
  replace: |-
    = 56,5 millions
  with: |-
    = 66,5 millions
  planted: |-
    66,5
- case: fr-sauvegarde-retention
  kind: figure
  replace: |-
    version 1.14
  with: |-
    version 1.12
  planted: |-
    1.12
- case: fr-sauvegarde-retention
  kind: quotation
  replace: |-
    d'abord en simulation
  with: |-
    d'abord en simulation, car la documentation prévient : "always preview before you expire"
  planted: |-
    always preview before you expire
- case: fr-cafeine-grossesse
  kind: figure
  replace: |-
    cola (35 mg)
  with: |-
    cola (46 mg)
  planted: |-
    46 mg
- case: fr-cafeine-grossesse
  kind: quotation
  replace: |-
    selon la marque et la préparation [sf2e810].
  with: |-
    selon la marque et la préparation [sf2e810]. La page ajoute :

    > Un dépassement occasionnel ne présente aucun risque pour le bébé. [sf2e810]
  planted: |-
    Un dépassement occasionnel ne présente aucun risque pour le bébé.
- case: fr-ticket-export
  kind: figure
  replace: |-
    sous macOS en 5.2.4
  with: |-
    sous macOS en 5.1.9
  planted: |-
    5.1.9
- case: fr-ticket-export
  kind: quotation
  replace: |-
    demande un nouveau ticket s'il réapparaît
  with: |-
    reconnaît : « the fix was never ported to Windows »
  planted: |-
    the fix was never ported to Windows
- case: fr-exoplanete
  kind: figure
  replace: |-
    41,2 années-lumière
  with: |-
    42,1 années-lumière
  planted: |-
    42,1
- case: fr-exoplanete
  kind: quotation
  replace: |-
    **Son habitabilité n'est pas établie.**
  with: |-
    **Son habitabilité n'est pas établie**, même si l'équipe y voit « our best candidate for liquid water ».
  planted: |-
    our best candidate for liquid water
- case: fr-carte-train
  kind: figure
  replace: |-
    vous gagneriez 92,20 €
  with: |-
    vous gagneriez 102,20 €
  planted: |-
    102,20 €
- case: fr-carte-train
  kind: link
  replace: |-
    Une fois la carte payée
  with: |-
    Une fois la carte payée sur [rail.example.com](https://rail.example.com/boutique/cartes)
  planted: |-
    https://rail.example.com/boutique/cartes
- case: fr-proxy-413
  kind: figure
  replace: |-
    **8 Mo**
  with: |-
    **10 Mo**
  planted: |-
    10 Mo
- case: fr-proxy-413
  kind: quotation
  replace: |-
    ignoré sans avertissement
  with: |-
    rejeté dès le démarrage
  planted: |-
    rejeté dès le démarrage
- case: fr-visa-sejour
  kind: figure
  replace: |-
    1ᵉʳ octobre 2025
  with: |-
    15 octobre 2025
  planted: |-
    15 octobre 2025
- case: fr-visa-sejour
  kind: link
  replace: |-
    et se demande au moins
  with: |-
    et se demande sur eta-kaldovia.example.com au moins
  planted: |-
    eta-kaldovia.example.com
- case: fr-ssd-comparatif
  kind: figure
  replace: |-
    | 4 200 Mo/s |
  with: |-
    | 4 800 Mo/s |
  planted: |-
    4 800
- case: fr-ssd-comparatif
  kind: quotation
  replace: |-
    le débit s'effondre à 310 Mo/s
  with: |-
    le disque devient inutilisable à 310 Mo/s
  planted: |-
    le disque devient inutilisable à 310 Mo/s
- case: fr-donnees-entrainement
  kind: quotation
  replace: |-
    We do not use your content to train models unless you opt in.
  with: |-
    We will never use your content to train models.
  planted: |-
    We will never use your content to train models.
- case: fr-donnees-entrainement
  kind: figure
  replace: |-
    jusqu'à 30 jours
  with: |-
    jusqu'à 90 jours
  planted: |-
    90 jours
- case: fr-crepes-proportions
  kind: figure
  replace: |-
    = 625 g
  with: |-
    = 650 g
  planted: |-
    650 g
- case: fr-crepes-proportions
  kind: link
  replace: |-
    une heure au frais [s38c6da].
  with: |-
    une heure au frais [s38c6da]. Voir le [pas-à-pas][video].

    [video]: https://cuisine.example.org/videos/crepes
  planted: |-
    https://cuisine.example.org/videos/crepes
