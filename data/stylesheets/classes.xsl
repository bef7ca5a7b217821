<?xml version="1.0" encoding="UTF-8"?>
<!--
  Classes: an element whose class begins with a capital is a thing, and the spans and links in it
  are its properties. Give each such element one class.

    <p class="Concert" id="c01">            #c01 is a wn:Concert
    <span class="date">                     wn:date, with the text
    <a class="conductor" href="...">        wn:conductor, with the resource
    <span class="dc:title">                 dc:title, by <link rel="schema.dc">

  Kakehashi's stylesheets stand alone, so that an author copies just one. MIT licence.
-->
<xsl:stylesheet version="1.0"
    xmlns:xsl="http://www.w3.org/1999/XSL/Transform"
    xmlns:h="http://www.w3.org/1999/xhtml"
    xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#"
    xmlns:rdfs="http://www.w3.org/2000/01/rdf-schema#"
    exclude-result-prefixes="h">

  <xsl:output method="xml" encoding="UTF-8" indent="yes"/>

  <xsl:variable name="things"
      select="//h:body//*[normalize-space(@class)][contains($upper, substring(@class, 1, 1))]
                         [not(self::h:table or self::h:tr or self::h:col or self::h:th)]"/>

  <xsl:template match="/">
    <rdf:RDF>
      <xsl:for-each select="$things">
        <xsl:variable name="subject">
          <xsl:value-of select="concat('#', @id)"/>
          <xsl:if test="not(@id)">item-<xsl:value-of select="position()"/></xsl:if>
        </xsl:variable>
        <xsl:call-template name="say">
          <xsl:with-param name="subject" select="$subject"/>
          <xsl:with-param name="word" select="substring-before(concat(@class, ' '), ' ')"/>
          <xsl:with-param name="is-class" select="true()"/>
        </xsl:call-template>
        <xsl:apply-templates>
          <xsl:with-param name="subject" select="$subject"/>
        </xsl:apply-templates>
      </xsl:for-each>
    </rdf:RDF>
  </xsl:template>

  <xsl:template match="text()"/>

  <!-- What lies within another thing belongs to that one. -->
  <xsl:template match="*">
    <xsl:param name="subject"/>
    <xsl:variable name="class" select="substring-before(concat(normalize-space(@class), ' '), ' ')"/>
    <xsl:if test="not($class and contains($upper, substring($class, 1, 1)))">
      <xsl:if test="$class and (self::h:span or self::h:a) and (normalize-space() or @href)">
        <xsl:call-template name="property">
          <xsl:with-param name="subject" select="$subject"/>
          <xsl:with-param name="class" select="$class"/>
        </xsl:call-template>
      </xsl:if>
      <xsl:apply-templates select="*">
        <xsl:with-param name="subject" select="$subject"/>
      </xsl:apply-templates>
    </xsl:if>
  </xsl:template>

  <xsl:template name="property">
    <xsl:param name="subject"/>
    <xsl:param name="class"/>
    <xsl:variable name="schema" select="/h:html/h:head/h:link[
        translate(@rel, $upper, $lower) = concat('schema.', substring-before($class, ':'))]/@href"/>
    <xsl:choose>
      <xsl:when test="$schema">
        <rdf:Description rdf:about="{$subject}">
          <xsl:element name="{substring-after($class, ':')}" namespace="{$schema}">
            <xsl:call-template name="object">
              <xsl:with-param name="text" select="normalize-space()"/>
              <xsl:with-param name="link" select="@href"/>
            </xsl:call-template>
          </xsl:element>
        </rdf:Description>
      </xsl:when>
      <xsl:when test="not(contains($class, ':'))">
        <xsl:call-template name="say">
          <xsl:with-param name="subject" select="$subject"/>
          <xsl:with-param name="word" select="$class"/>
          <xsl:with-param name="text" select="normalize-space()"/>
          <xsl:with-param name="link" select="@href"/>
        </xsl:call-template>
      </xsl:when>
    </xsl:choose>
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
