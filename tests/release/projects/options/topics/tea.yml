draft: true
pages:
  - {file: pages/tea.md, live: true, paid: true}
  - {file: pages/gone.md, live: false}
