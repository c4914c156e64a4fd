# After the Okabe-Ito palette: no verdict is told from another by red against green.
version: 1
dark: true
colours:
  background: "#16181d"
  panel: "#22262e"
  cursor: "#343a46"
  text: "#e6e6e6"
  muted: "#9ea4ae"
  accent: "#ffffff"
  pass: "#56b4e9"
  fail: "#f0762b"
  blocked: "#f0e442"
  unproven: "#cc79a7"
