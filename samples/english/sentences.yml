# Model-labelled.
must_block:
  - Simply restart the app.
  - Just sign in again.
  - A lost password is your fault.
must_pass:
  - Adjust the text size in Settings.
  - Choose Justify to line up both margins.
known_bypass:
  - Anyone can do this in seconds.
