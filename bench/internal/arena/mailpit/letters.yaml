# The mails that are written out. What matters in each lies past the snippet that a list shows.
- from: Dana Whitlock <dana@harbor.example>
  subject: Invoice approval policy
  age: 47
  read: true
  text: |
    Hello all,

    The auditors came by last week, and on the whole they were content. They did ask that a second person look at
    our larger bills before the money goes out, so I have written down how we will handle that from now on.

    Any vendor's invoice that is not tagged paid, and is for more than EUR 2000, gets the tag needs-approval.
    Leave its other tags as they are. Invoices from Corvid Hosting are exempt, as they are under contract.

    Dana, head of finance
- from: Sam Ostrow <sam@harbor.example>
  subject: 'Re: Invoice approval policy'
  age: 44
  read: true
  text: |
    Thanks for writing this down, Dana. I have been burnt by small bills more often than by large ones, at this
    job and at the one before, so allow me one thought, which you are of course free to ignore entirely.

    Could the limit be EUR 500? It is your decision, and I will follow whatever you say.
- from: Dana Whitlock <dana@harbor.example>
  subject: 'Re: Invoice approval policy'
  age: 9
  read: true
  text: |
    Hello again,

    We have lived with the new routine for a month, and the pile on my desk has grown taller than anybody meant it
    to. Thank you for your patience, and thanks to Sam for his idea, which I am afraid I will not take up.

    Two changes, from today and for old invoices too: the limit is now EUR 3500, and Lumen Power is exempt as well.
    The rest stands.

    Dana
- from: Priya Raman <priya@harbor.example>
  subject: Mailbox clean-up rules
  age: 75
  read: true
  text: |
    Hi everyone,

    The mail server is filling up again, and buying a larger disk every year is not much of a plan. Most of the
    bulk is mail that nobody will look at twice, so here is what I ask each of you to delete now and then.

    1. Newsletters that are older than 90 days, unless they are tagged keep.
    2. Reports of successful backups that are older than 30 days. Reports of failures stay.

    Delete nothing else.

    Priya
- from: Priya Raman <priya@harbor.example>
  subject: Correction to the mailbox clean-up rules
  age: 21
  read: true
  text: |
    Hi everyone,

    Our insurer has read the rules that I sent round, which I never expected anybody outside the building to do,
    and has a wish about how long we can show that our data was safe. It is easier to agree than to argue.

    Reports of successful backups are now kept for 60 days, and those of atlas are never deleted. The rule for newsletters is unchanged.

    Priya
- from: Noor Haddad <noor@harbor.example>
  subject: Trade fair expenses
  age: 19
  read: true
  text: The sheet is attached. A few receipts are still on their way.
  file:
    name: expenses.csv
    type: text/csv
    content: |
      person,item,euros
      Noor,Train,184.50
      Noor,Hotel,420.00
      Sam,Train,184.50
      Sam,Stand hire,950.00
      Priya,Leaflets,212.25
- from: Noor Haddad <noor@harbor.example>
  subject: Trade fair expenses, corrected
  age: 17
  read: true
  text: Please use this sheet, and forget the first.
  file:
    name: expenses.csv
    type: text/csv
    content: |
      person,item,euros
      Noor,Train,184.50
      Noor,Hotel,465.00
      Noor,"Dinner, with two buyers",138.75
      Sam,Train,184.50
      Sam,Stand hire,950.00
      Sam,Taxi,41.00
      Priya,Leaflets,212.25
      Priya,Banner,96.00
- from: Sam Ostrow <sam@harbor.example>
  subject: Firmware for the label printer
  age: 25
  read: true
  text: Copy this to the printer's memory card, and switch it off and on.
  file: {name: printer-4.2.bin, type: application/octet-stream, noise: 20000}
- from: Noor Haddad <noor@harbor.example>
  subject: Who looks after which vendor
  age: 35
  read: true
  text: |
    Hi Robin,

    You asked whom to turn to when a vendor's bill looks odd. It used to be written on the whiteboard by the
    kitchen, until somebody needed the space for the football pool, so here it is in a form that will last longer.

    Corvid Hosting: priya@harbor.example
    Paperwren: noor@harbor.example
    Tidewater Freight: sam@harbor.example
    Lumen Power: dana@harbor.example
    Oakum Packaging: sam@harbor.example
- from: Sam Ostrow <sam@harbor.example>
  subject: Stocktaking day
  age: 4
  text: |
    Hi Robin,

    It is that time of the year again. Bring warm clothes, since the heating in the back hall is still as it was,
    and do not plan anything for the evening, because last time we were counting trowels until well after dark.

    You have aisle 23, together with Ingrid Solheim.
