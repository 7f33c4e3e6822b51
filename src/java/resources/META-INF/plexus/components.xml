<?xml version="1.0" encoding="UTF-8"?>
<component-set>
  <components>
    <component>
      <role>org.apache.maven.AbstractMavenLifecycleParticipant</role>
      <role-hint>mutascape</role-hint>
      <implementation>mutascape.maven.CheckRemover</implementation>
    </component>
    <component>
      <role>org.apache.maven.execution.MojoExecutionListener</role>
      <role-hint>mutascape</role-hint>
      <implementation>mutascape.maven.SettingsRecorder</implementation>
    </component>
  </components>
</component-set>
