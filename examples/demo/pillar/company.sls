company: Example Ltd
