web:
  port: 8080
  names: [example.com, www.example.com]
