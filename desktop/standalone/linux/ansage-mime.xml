<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-ansage">
    <comment>Ansage campaign</comment>
    <comment xml:lang="de">Ansage-Kampagne</comment>
    <sub-class-of type="application/vnd.sqlite3"/>
    <icon name="ansage"/>
    <glob pattern="*.ansage"/>
  </mime-type>
</mime-info>
