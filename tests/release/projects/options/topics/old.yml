draft: false
