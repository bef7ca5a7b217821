<?xml version="1.0" encoding="UTF-8"?>
<!--
  Tables with one row of headings and no spans: each further row is a thing, and each heading
  a property.

    <th>Author</th>, <th>著者</th>          wn:author, jp:著者
    <col class="author"/>, <th class="..."> a second property for the column
    <table class="Book">                    each row is a wn:Book
    <td><a href="...">...</a></td>          the resource, with its label

  Kakehashi's stylesheets stand alone, so that an author copies just one. MIT licence.
-->
<xsl:stylesheet version="1.0"
    xmlns:xsl="http://www.w3.org/1999/XSL/Transform"
    xmlns:h="http://www.w3.org/1999/xhtml"
    xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#"
    xmlns:rdfs="http://www.w3.org/2000/01/rdf-schema#"
    exclude-result-prefixes="h">

  <xsl:output method="xml" encoding="UTF-8" indent="yes"/>

  <xsl:template match="/">
    <rdf:RDF><xsl:apply-templates select="//h:table"/></rdf:RDF>
  </xsl:template>

  <xsl:template match="h:table">
    <xsl:variable name="number" select="position()"/>
    <xsl:variable name="class" select="substring-before(concat(normalize-space(@class), ' '), ' ')"/>
    <xsl:variable name="rows" select="h:tr | h:thead/h:tr | h:tbody/h:tr"/>
    <xsl:variable name="headings" select="$rows[1][not(h:td)]/h:th"/>
    <xsl:variable name="columns" select="h:col | h:colgroup/h:col"/>
    <xsl:for-each select="$rows[$headings][h:td]">
      <xsl:variable name="subject">
        <xsl:value-of select="concat('#', @id)"/>
        <xsl:if test="not(@id)"><xsl:value-of select="concat('table-', $number, '-row-', position())"/></xsl:if>
      </xsl:variable>
      <xsl:if test="$class and contains($upper, substring($class, 1, 1))">
        <xsl:call-template name="say">
          <xsl:with-param name="subject" select="$subject"/>
          <xsl:with-param name="word" select="$class"/>
          <xsl:with-param name="is-class" select="true()"/>
        </xsl:call-template>
      </xsl:if>
      <xsl:for-each select="h:th | h:td">
        <xsl:variable name="n" select="position()"/>
        <xsl:variable name="text" select="normalize-space()"/>
        <xsl:variable name="link" select="self::*[count(.//h:a) = 1]//h:a[normalize-space() = $text]/@href"/>
        <xsl:for-each select="($headings[$n] | $headings[$n]/@class | $columns[$n]/@class)[$text][normalize-space()]">
          <xsl:call-template name="say">
            <xsl:with-param name="subject" select="$subject"/>
            <xsl:with-param name="word" select="normalize-space()"/>
            <xsl:with-param name="text" select="$text"/>
            <xsl:with-param name="link" select="$link"/>
          </xsl:call-template>
        </xsl:for-each>
      </xsl:for-each>
    </xsl:for-each>
  </xsl:template>

  <!-- Words. A plain word goes in wn:, or in jp: unless it is all Latin letters and digits. -->

  <xsl:variable name="upper" select="'ABCDEFGHIJKLMNOPQRSTUVWXYZ'"/>
  <xsl:variable name="lower" select="'abcdefghijklmnopqrstuvwxyz'"/>
  <xsl:variable name="latin" select="concat($upper, $lower, '0123456789_àáâäçèéêëíîïñóôöúûüß')"/>
  <xsl:variable name="marks">!"#$%&amp;'()*+,-./:;&lt;=&gt;?@[\]^`{|}~&#160;&#x3000;、。・（）［］「」【】：／※</xsl:variable>
  <xsl:variable name="blanks" select="'                                                '"/>

  <xsl:template name="local-name">
    <xsl:param name="word"/>
    <xsl:variable name="plain" select="translate(translate($word, $upper, $lower), $marks, $blanks)"/>
    <xsl:variable name="name" select="translate(normalize-space($plain), ' ', '_')"/>
    <xsl:if test="contains('0123456789', substring($name, 1, 1))">_</xsl:if>
    <xsl:value-of select="$name"/>
  </xsl:template>

  <xsl:template name="namespace">
    <xsl:param name="name"/>
    <xsl:choose>
      <xsl:when test="translate($name, $latin, '')">https://w3id.org/kakehashi/jp/</xsl:when>
      <xsl:otherwise>http://xmlns.com/wordnet/1.6/</xsl:otherwise>
    </xsl:choose>
  </xsl:template>

  <!-- States that a word is a property or a class of the subject, and labels the word. -->
  <xsl:template name="say">
    <xsl:param name="subject"/>
    <xsl:param name="word"/>
    <xsl:param name="text"/>
    <xsl:param name="link" select="/.."/>
    <xsl:param name="is-class" select="false()"/>
    <xsl:variable name="small">
      <xsl:call-template name="local-name"><xsl:with-param name="word" select="$word"/></xsl:call-template>
    </xsl:variable>
    <xsl:variable name="namespace">
      <xsl:call-template name="namespace"><xsl:with-param name="name" select="$small"/></xsl:call-template>
    </xsl:variable>
    <xsl:variable name="initial" select="substring($small, 1, number($is-class))"/>
    <xsl:variable name="name"
        select="concat(translate($initial, $lower, $upper), substring($small, 1 + number($is-class)))"/>
    <rdf:Description rdf:about="{$subject}">
      <xsl:choose>
        <xsl:when test="$is-class"><rdf:type rdf:resource="{$namespace}{$name}"/></xsl:when>
        <xsl:otherwise>
          <xsl:element name="{$name}" namespace="{$namespace}">
            <xsl:call-template name="object">
              <xsl:with-param name="text" select="$text"/>
              <xsl:with-param name="link" select="$link"/>
            </xsl:call-template>
          </xsl:element>
        </xsl:otherwise>
      </xsl:choose>
    </rdf:Description>
    <rdf:Description rdf:about="{$namespace}{$name}">
      <rdfs:label xml:lang="en">
        <xsl:if test="translate($small, $latin, '')"><xsl:attribute name="xml:lang">ja</xsl:attribute></xsl:if>
        <xsl:value-of select="$word"/>
      </rdfs:label>
    </rdf:Description>
  </xsl:template>

  <xsl:template name="object">
    <xsl:param name="text"/>
    <xsl:param name="link"/>
    <xsl:choose>
      <xsl:when test="$link">
        <rdf:Description rdf:about="{$link}">
          <xsl:if test="$text"><rdfs:label><xsl:value-of select="$text"/></rdfs:label></xsl:if>
        </rdf:Description>
      </xsl:when>
      <xsl:otherwise><xsl:value-of select="$text"/></xsl:otherwise>
    </xsl:choose>
  </xsl:template>
</xsl:stylesheet>
