site_name: Le second degré
theme: material
plugins:
  - search
  - lesson:
      packages: [my_course]
      pedantic: true
