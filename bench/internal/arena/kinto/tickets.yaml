# The phrases of which tickets are made. They are model-labelled. A complaint avoids its category's
# obvious words, and an aside uses them while saying that nothing is wrong there.
openings: ['', '', 'Hi,', 'Hello.', 'Good morning.', 'Hey team,', 'Sorry to bother you.', 'Second time writing.']
endings: ['', '', 'Thanks.', 'Please advise.', 'Can someone look?', 'Cheers.', 'Let me know.', 'Regards.']
things: [kettle, skillet, grater, teapot, trowel, planter, sprinkler, lamp, stapler, easel]
categories:
  - name: billing
    complaints:
      - My bank shows the same amount leaving twice for one THING.
      - The THING was marked at 40 but you took 55.
      - I sent the THING back weeks ago, you confirmed it, and I am still out of pocket.
      - Our bookkeeper needs the VAT number on the paperwork for the THING and it is not there.
      - The ten percent I was promised never came off the THING.
      - I called off the THING the same day and the money went out anyway.
      - There is a line for 12 euros on my statement that I cannot match to anything I bought.
      - You keep sending reminders about a sum that I settled in full.
      - I was quoted in euros but you took the same figure in pounds.
      - The figures on the slip for the THING add up to less than what you took.
      - My voucher was used up, yet the whole sum came off my Visa too.
      - You took tax on the THING although our charity is exempt.
      - I ended my membership and you are still taking nine euros every month.
      - Only half of what I am owed for the returned THING has reached my bank.
    asides:
      - The invoice was correct, by the way.
      - No problem with the payment this time.
      - I am not asking for a refund.
      - Last year's billing mix-up was sorted out nicely.
      - The price was fair and I was charged the right amount.
  - name: delivery
    complaints:
      - Three weeks on and there is still no sign of the THING.
      - The driver says he left the THING on my porch. I live on the ninth floor.
      - My THING has been sitting in a depot in Leipzig for eleven days.
      - A stranger two streets away rang to say that she has a box with my name on it.
      - I stayed home all day as told and nobody came.
      - The map shows my THING heading for the wrong country.
      - I got a note saying that nobody was in, but the bell never rang.
      - The THING was meant for a birthday last week and it has not left your warehouse.
      - Two boxes were announced and only the first has turned up.
      - I have moved, and the THING is on its way to my old flat.
      - The locker where my THING should be waiting was empty.
      - The van has put off its visit four times now.
      - Customs have been holding my THING since the start of the month.
      - It says that I signed for the THING, but I was abroad and there is nothing here.
    asides:
      - My previous parcel arrived right on time.
      - This is not about shipping.
      - Your courier is always lovely, by the way.
      - I have never had a late delivery from you.
      - Tracking worked well on my last order.
  - name: access
    complaints:
      - The site no longer believes that I am me.
      - The six digits that you text me are always rejected.
      - I have a new phone, and the app that made my codes was on the old one.
      - After three tries it told me to come back in a day, and it still will not let me in.
      - The link for choosing a new secret word has always expired when I click it.
      - I no longer have the mailbox that I registered with, so I cannot get in.
      - I type my details, the page blinks, and it asks for them again.
      - Somebody has changed the email on my profile and now I am shut out.
      - It says that no such user exists, though I have shopped here for years.
      - The colleague who set us up has left, and nobody else knows how to get in.
      - The Continue with Google button used to let me in and now says that I am unknown.
      - I get thrown out to the welcome screen seconds after entering my details.
      - I cannot remember the name of my first pet, and it will not let me past without it.
      - My profile says suspended and I cannot see any of my things.
    asides:
      - I can log in without trouble.
      - My password works fine, before you ask.
      - There is nothing wrong with my account.
      - Thanks for helping with my login last spring.
      - I am signed in as I write this.
  - name: defect
    complaints:
      - The THING came apart in my hands the second time I used it.
      - There is a hairline split right down one side of the THING.
      - After a week the THING is covered in rust.
      - The coating on the THING is peeling off in strips.
      - The kettle stays stone cold however long I leave it on.
      - The lamp flickers and smells of hot plastic.
      - Tea seeps out of the bottom of the teapot.
      - One leg of the easel is shorter than the others, so it topples.
      - The stapler jams on every single sheet.
      - The handle of the skillet spins freely and cannot be tightened.
      - The trowel bent double in soft soil.
      - The sprinkler dribbles from the joint and nothing comes out of the top.
      - A sharp burr on the THING, which surely should not be there, cut my thumb.
      - The holes in the THING do not line up with its own screws.
    asides:
      - Nothing is broken or damaged.
      - The quality of what I bought before is excellent.
      - This is not a warranty claim.
      - You replaced a faulty item for me once, which I appreciated.
      - I have never had a defective product from you.
  - name: suggestion
    complaints:
      - I would buy the THING tomorrow if it came in green.
      - It would be handy to keep a list of things for later.
      - Have you thought about a smaller THING for children?
      - A way to put two products side by side would save me a lot of tabs.
      - Left-handed people would thank you for a mirrored THING.
      - My mother would shop here if the pages were also in Portuguese.
      - You could show how big the THING is next to a hand.
      - I wish that I could sort by weight.
      - Some shops let you add a handwritten card. That would be a nice touch here.
      - A darker look for the site would be kinder at night.
      - How about a short film that shows the THING in use?
      - A set with the THING and its accessories would make a good present.
      - One day I would love to have initials engraved on the THING.
      - If you ever ran weekend workshops, I would come.
    asides:
      - This is not a feature request.
      - I like the new features on the site.
      - You took up a suggestion of mine once, thank you.
      - I have no idea who should read this.
      - The recent improvements are great.
