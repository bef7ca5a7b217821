<?xml version="1.0" encoding="UTF-8"?>
<!--
  The head: title, meta and link describe the page itself.

    <meta name="author" content="..."/>     wn:author and dc:creator
    <meta name="DC.date" content="..."/>    dc:date, by <link rel="schema.DC">
    <link rel="next" href="..."/>           xhtml:next

  Kakehashi's stylesheets stand alone, so that an author copies just one. MIT licence.
-->
<xsl:stylesheet version="1.0"
    xmlns:xsl="http://www.w3.org/1999/XSL/Transform"
    xmlns:h="http://www.w3.org/1999/xhtml"
    xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#"
    xmlns:rdfs="http://www.w3.org/2000/01/rdf-schema#"
    xmlns:dc="http://purl.org/dc/elements/1.1/"
    exclude-result-prefixes="h">

  <xsl:output method="xml" encoding="UTF-8" indent="yes"/>

  <xsl:variable name="link-types">
    alternate appendix author bookmark chapter contents copyright first glossary help index last
    license meta next prev section start subsection top up
  </xsl:variable>
  <xsl:variable name="for-browsers">
    color-scheme format-detection generator referrer robots theme-color viewport
  </xsl:variable>

  <xsl:template match="/">
    <rdf:RDF>
      <xsl:apply-templates select="h:html/h:head/h:title[normalize-space()]"/>
      <xsl:apply-templates select="h:html/h:head/h:meta[@name and normalize-space(@content)]"/>
      <xsl:apply-templates select="h:html/h:head/h:link[@rel and @href]"/>
    </rdf:RDF>
  </xsl:template>

  <xsl:template match="h:title">
    <rdf:Description rdf:about="">
      <dc:title><xsl:value-of select="normalize-space()"/></dc:title>
    </rdf:Description>
  </xsl:template>

  <xsl:template match="h:meta[contains(@name, '.') or contains(@name, ':')]">
    <xsl:variable name="name" select="translate(@name, concat($upper, ':'), concat($lower, '.'))"/>
    <xsl:variable name="schema" select="../h:link[
        translate(@rel, $upper, $lower) = concat('schema.', substring-before($name, '.'))]/@href"/>
    <xsl:variable name="local" select="substring-after(translate(@name, ':', '.'), '.')"/>
    <xsl:if test="$schema and $local">
      <rdf:Description rdf:about="">
        <xsl:element namespace="{$schema}"
            name="{translate(substring($local, 1, 1), $upper, $lower)}{substring($local, 2)}">
          <xsl:value-of select="normalize-space(@content)"/>
        </xsl:element>
      </rdf:Description>
    </xsl:if>
  </xsl:template>

  <xsl:template match="h:meta">
    <xsl:variable name="word" select="translate(normalize-space(@name), $upper, $lower)"/>
    <xsl:if test="not(contains(concat(' ', normalize-space($for-browsers), ' '), concat(' ', $word, ' ')))">
      <xsl:call-template name="say">
        <xsl:with-param name="word" select="normalize-space(@name)"/>
        <xsl:with-param name="text" select="normalize-space(@content)"/>
      </xsl:call-template>
    </xsl:if>
    <xsl:if test="$word = 'author'">
      <rdf:Description rdf:about="" dc:creator="{normalize-space(@content)}"/>
    </xsl:if>
  </xsl:template>

  <xsl:template match="h:link">
    <xsl:variable name="type" select="translate(normalize-space(@rel), $upper, $lower)"/>
    <xsl:if test="not(contains($type, ' '))
        and contains(concat(' ', normalize-space($link-types), ' '), concat(' ', $type, ' '))">
      <rdf:Description rdf:about="">
        <xsl:element name="{$type}" namespace="http://www.w3.org/1999/xhtml/vocab#">
          <xsl:attribute name="rdf:resource"><xsl:value-of select="@href"/></xsl:attribute>
        </xsl:element>
      </rdf:Description>
    </xsl:if>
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
